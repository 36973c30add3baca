// A library with the binary interface of one built for AMD's ocltst. It includes none of the project's
// headers, so a change to their layout breaks it.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <cstdlib>
#include <string>

class OCLWrapper {
 public:
  OCLWrapper();
  std::array<decltype(&clEnqueueFillBuffer), 20> functions{};
};
OCLWrapper::OCLWrapper() { functions.back() = clEnqueueFillBuffer; }

// A function that the host has no reason to call aborts.
class OCLTestImp {
 public:
  virtual void slot0() { std::abort(); }
  virtual int count() { return 5; }
  virtual void slot2() { std::abort(); }
  virtual void slot3() { std::abort(); }
  virtual void slot4() { std::abort(); }
  virtual void open(unsigned subtest, char* /*units*/, double& /*conversion*/, unsigned device) {
    subtest_ = subtest;
    device_ = device;
  }
  virtual void run();
  virtual unsigned close() { return 0; }
  virtual void slot8() { std::abort(); }
  virtual const char* message() { return message_.c_str(); }
  virtual bool has_failed() { return !message_.empty(); }
  virtual void clear_error() { message_.clear(); }
  virtual void set_device(unsigned /*device*/) {}
  virtual void set_platform(unsigned platform) { platform_ = platform; }
  virtual OCLTestImp* self() { return this; }
  virtual void slot15() { std::abort(); }
  virtual float figure() { return figure_; }
  virtual void clear_figure() { figure_ = 0; }
  virtual void slot18() { std::abort(); }
  virtual void use_cpu() { type_ = CL_DEVICE_TYPE_CPU; }
  virtual void slot20() { std::abort(); }
  virtual ~OCLTestImp() = default;

  void setOCLWrapper(OCLWrapper* wrapper);

 private:
  void fill(cl_device_id device);

  std::string description_;
  std::string message_ = "left by the constructor";
  OCLWrapper* wrapper_ = nullptr;
  cl_device_type type_ = CL_DEVICE_TYPE_GPU;
  unsigned subtest_ = 0, platform_ = 9, device_ = 9;
  float figure_ = 1;
};

void OCLTestImp::setOCLWrapper(OCLWrapper* wrapper) { wrapper_ = wrapper; }

// Sub-test 0 does work, 1 fails with its device's name, 2 crashes, 3 gives up and 4 makes a context.
void OCLTestImp::run() {
  std::array<cl_platform_id, 4> platforms{};
  std::array<cl_device_id, 4> devices{};
  std::array<char, 256> name{};
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  clGetDeviceIDs(platforms.at(platform_), type_, devices.size(), devices.data(), nullptr);
  clGetDeviceInfo(devices.at(device_), CL_DEVICE_NAME, name.size(), name.data(), nullptr);
  if (subtest_ == 0) fill(devices.at(device_));
  if (subtest_ == 1) message_ = name.data();
  if (subtest_ == 2) std::abort();
  if (subtest_ == 4 && clReleaseContext(clCreateContext(nullptr, 1, &devices.at(device_), nullptr, nullptr,
                                                        nullptr)) != CL_SUCCESS)
    message_ = "no context";
}

void OCLTestImp::fill(cl_device_id device) {
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  cl_mem buffer = clCreateBuffer(context, 0, 4, nullptr, nullptr);
  if (wrapper_->functions.back()(queue, buffer, "x", 1, 0, 4, 0, nullptr, nullptr) != CL_SUCCESS)
    message_ = "no fill";
  clFinish(queue);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  description_ = "a description too long to fit in a string's own bytes (GB/s)";
  figure_ = 7;
}

class OCLGLCommon : public OCLTestImp {};
struct Mixin {
  int unused = 0;
};
class Window : public OCLGLCommon, Mixin {
  int count() override { return 1; }
};

extern "C" {
unsigned OCLTestList_TestCount() { return 2; }
const char* OCLTestList_TestName(unsigned index) { return index == 0 ? "OCLPlain" : "OCLWindow"; }
OCLTestImp* OCLTestList_CreateTest(unsigned index) { return index == 0 ? new OCLTestImp : new Window; }
void OCLTestList_DestroyTest(OCLTestImp* test) { delete test; }
}
