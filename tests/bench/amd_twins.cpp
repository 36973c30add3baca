// The work of trivial.cpp and small_kernels.cpp, written as for AMD's ocltst.
#include "OCLTestImp.h"
#include "OCLTestListImp.h"
#include "small_kernel.hpp"

namespace {

// It opens no context, as its twin does not.
class Trivial : public OCLTestImp {
 public:
  Trivial() { _numSubTests = 100000; }
  void open(unsigned test, char* /*units*/, double& /*conversion*/, unsigned /*device*/) override {
    _openTest = test;
  }
  void run() override { CHECK_RESULT(_openTest >= _numSubTests, "no such sub-test"); }
  unsigned close() override { return 0; }
};

class OneTrivial : public Trivial {
 public:
  OneTrivial() { _numSubTests = 1; }
};

template <bool IsOwn>
class SmallKernel : public OCLTestImp {
 public:
  SmallKernel() { _numSubTests = small_kernel_subtests; }

  void open(unsigned test, char* units, double& conversion, unsigned device) override {
    OCLTestImp::open(test, units, conversion, device);
    factor_ = IsOwn ? test + 2 : 1;
  }

  void run() override {
    const std::string source = small_kernel(factor_);
    const char* text = source.c_str();
    program_ = _wrapper->clCreateProgramWithSource(context_, 1, &text, nullptr, &error_);
    CHECK_ERROR(_wrapper->clBuildProgram(program_, 1, &devices_[_deviceId], "", nullptr, nullptr), "no build")
    kernel_ = _wrapper->clCreateKernel(program_, "scale", &error_);

    cl_uint values[small_kernel_items] = {};
    cl_mem out = _wrapper->clCreateBuffer(context_, CL_MEM_COPY_HOST_PTR, sizeof values, values, &error_);
    buffers_.push_back(out);
    cl_command_queue queue = cmdQueues_[_deviceId];
    error_ = _wrapper->clSetKernelArg(kernel_, 0, sizeof out, &out);
    error_ |= _wrapper->clEnqueueNDRangeKernel(queue, kernel_, 1, nullptr, &small_kernel_items, nullptr, 0,
                                               nullptr, nullptr);
    error_ |=
        _wrapper->clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof values, values, 0, nullptr, nullptr);
    CHECK_ERROR(error_, "no launch")
    for (cl_uint index = 0; index < small_kernel_items; ++index)
      CHECK_RESULT(values[index] != index * factor_, "value %u is %u", index, values[index]);
  }

 private:
  cl_uint factor_ = 0;
};

template <typename Test>
void* create() {
  return new Test();
}

}  // namespace

TestEntry TestList[] = {{"Trivial", &create<Trivial>},
                        {"OneTrivial", &create<OneTrivial>},
                        {"SameKernel", &create<SmallKernel<false>>},
                        {"OwnKernel", &create<SmallKernel<true>>}};
unsigned int TestListCount = sizeof(TestList) / sizeof(TestList[0]);
unsigned int TestLibVersion = 0;
const char* TestLibName = "amd_twins";
