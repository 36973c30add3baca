#pragma once

#include <fstream>

#include "OCLLog.h"
#include "OCLTestImp.h"
#include "OCLTestUtils.h"
#include "Timer.h"

// A test with one buffer of `count` numbers, which start as 0, 1, 2, ...
class OCLWithBuffer : public OCLTestImp {
 public:
  void open(unsigned test, char* units, double& conversion, unsigned deviceId) override {
    OCLTestImp::open(test, units, conversion, deviceId);
    if (_errorFlag) return;
    _openTest = test;
    for (cl_uint i = 0; i < count; ++i) values_[i] = i;
    cl_mem buffer =
        _wrapper->clCreateBuffer(context_, CL_MEM_COPY_HOST_PTR, sizeof values_, values_, &error_);
    CHECK_RESULT(error_ != CL_SUCCESS, "clCreateBuffer() failed (%d)", error_);
    buffers_.push_back(buffer);
  }

 protected:
  void readBack() {
    error_ = clEnqueueReadBuffer(cmdQueues_[_deviceId], buffers()[0], CL_TRUE, 0, sizeof values_, values_, 0,
                                 nullptr, nullptr);
    CHECK_ERROR(error_, "clEnqueueReadBuffer() failed");
  }

  static const cl_uint count = 64;
  cl_uint values_[count] = {};
};

class OCLScale : public OCLWithBuffer {
 public:
  OCLScale() { _numSubTests = 3; }

  void run() override {
    const char* source =
        KERNEL(kernel void scale(global uint * data, uint factor) { data[get_global_id(0)] *= factor; });
    program_ = _wrapper->clCreateProgramWithSource(context_, 1, &source, nullptr, &error_);
    CHECK_ERROR(error_, "no program")
    CHECK_ERROR(_wrapper->clBuildProgram(program_, 1, &devices_[_deviceId], "", nullptr, nullptr), "no build")
    kernel_ = _wrapper->clCreateKernel(program_, "scale", &error_);
    CHECK_ERROR(error_, "no kernel")

    const cl_uint factor = _openTest + 2;
    const size_t size = count;
    error_ = _wrapper->clSetKernelArg(kernel_, 0, sizeof(cl_mem), buffers().data());
    error_ |= _wrapper->clSetKernelArg(kernel_, 1, sizeof factor, &factor);
    error_ |= _wrapper->clEnqueueNDRangeKernel(cmdQueues_[_deviceId], kernel_, 1, nullptr, &size, nullptr, 0,
                                               nullptr, nullptr);
    CHECK_ERROR(error_, "no launch")
    readBack();
    for (cl_uint i = 0; i < count; ++i)
      CHECK_RESULT(values_[i] != i * factor, "value %u is %u", i, values_[i]);
  }
};

class OCLPerfFill : public OCLWithBuffer {
 public:
  OCLPerfFill() { _numSubTests = 2; }

  void run() override {
    CPerfCounter timer;
    timer.Reset();
    timer.Start();
    readBack();
    timer.Stop();
    CHECK_RESULT(timer.GetElapsedTime() <= 0, "no time passed");
    _perfInfo = _openTest == 0 ? 2.5F : 40.0F;
    testDescString = _openTest == 0 ? " (   256 bytes) i:  1 (GB/s) " : "one read (us/read)";
  }
};

// Sub-test 0 makes no call, 1 enqueues only a marker, and 2 only a command that is refused.
class OCLIdle : public OCLTestImp {
 public:
  OCLIdle() { _numSubTests = 3; }

  void open(unsigned test, char* units, double& conversion, unsigned deviceId) override {
    OCLTestImp::open(test, units, conversion, deviceId);
    _openTest = test;
  }

  void run() override {
    cl_command_queue queue = cmdQueues_[_deviceId];
    if (_openTest == 0) testDescString = "Needs a GPU. ";
    if (_openTest == 1) _wrapper->clEnqueueMarkerWithWaitList(queue, 0, nullptr, nullptr);
    if (_openTest == 2) _wrapper->clEnqueueUnmapMemObject(nullptr, nullptr, nullptr, 0, nullptr, nullptr);
  }
};

// Each sub-test only asks about the device.
class OCLQuery : public OCLTestImp {
 public:
  OCLQuery() { _numSubTests = 3; }

  void run() override {
    cl_uint units = 0;
    _wrapper->clGetDeviceInfo(devices_[_deviceId], CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units,
                              nullptr);
    CHECK_RESULT(units == 0, "no compute units");
  }
};

// Its constructor counts the devices. It prints the one that it was given.
class OCLPerDevice : public OCLTestImp {
 public:
  OCLPerDevice() {
    cl_platform_id platform = nullptr;
    CHECK_ERROR(_wrapper->clGetPlatformIDs(1, &platform, nullptr), "no platform");
    CHECK_ERROR(_wrapper->clGetDeviceIDs(platform, type_, 0, nullptr, &_numSubTests), "no device");
  }

  void run() override {
    char name[256] = "";
    _wrapper->clGetDeviceInfo(devices_[_deviceId], CL_DEVICE_NAME, sizeof name, name, nullptr);
    setErrorMsg(name);
  }
};

class OCLHelpers : public OCLTestImp {
 public:
  OCLHelpers() { _numSubTests = 1; }

  void run() override {
    OCLutil::Thread thread;
    compileLock.lock();
    bool taken = true;
    const auto tryLock = [](void* result) -> void* {
      *static_cast<bool*>(result) = compileLock.tryLock();
      return nullptr;
    };
    CHECK_RESULT(!thread.create(tryLock, &taken) || !thread.join() || taken, "a held lock was taken");
    compileLock.unlock();

    std::ofstream("two-lines.txt") << "a\nb";
    std::string text;
    CHECK_RESULT(!loadFile("two-lines.txt", text) || text != "a\nb" || loadFile("absent", text), "loadFile");

    std::vector<bool> drawn(5);
    for (int i = 0; i < 200; ++i) drawn.at(genIntRand(2, -2) + 2) = drawn.at(genBitRand(2)) = true;
    CHECK_RESULT(drawn != std::vector<bool>(5, true), "a number was never drawn");

    CHECK_RESULT(_wrapper->clReleasePerfCounterAMD(nullptr) != CL_INVALID_OPERATION, "an absent extension");
    oclTestLog(OCLTEST_LOG_ALWAYS, "drew %d\n", genBitRand(30));
    _perfInfo = static_cast<float>(genIntRand(1, 1 << 20));
  }
};

namespace acme {
class OCLEmpty : public OCLTestImp {
  void run() override { std::abort(); }
};
}  // namespace acme
