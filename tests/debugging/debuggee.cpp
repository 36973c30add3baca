#include <unistd.h>

#include <ocltst/sdk/test.hpp>

using namespace ocltst;

namespace {

// The one thing that the toy driver can do.
class Work : public Test {
  Axis<int> n{this, "n", range(0, 3)};

  void run() override {
    cl_platform_id platform = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    expect_equal(clUnloadPlatformCompiler(platform), CL_SUCCESS);
  }
};
OCLTST_TEST(Work);

class NeedsMacro : public Test {
  void run() override {
    expect_equal(try_build("kernel void k() { OWN + ADDED; }", "-DOWN=1").error, CL_SUCCESS);
  }
};
OCLTST_TEST(NeedsMacro);

class NullHandles : public Test {
  void run() override {
    cl_event event = nullptr;
    cl_int error = CL_SUCCESS;
    expect_equal(clFinish(nullptr), CL_INVALID_COMMAND_QUEUE);
    expect_equal(clReleaseKernel(nullptr), CL_INVALID_KERNEL);
    expect_equal(clWaitForEvents(0, nullptr), CL_INVALID_VALUE);
    expect_equal(clWaitForEvents(1, &event), CL_INVALID_EVENT);
    expect_equal(clGetPlatformIDs(0, nullptr, nullptr), CL_INVALID_VALUE);
    expect(clCreateBuffer(nullptr, 0, 1, nullptr, &error) == nullptr);
    expect_equal(error, CL_INVALID_CONTEXT);
  }
};
OCLTST_TEST(NullHandles);

class Sleepy : public Test {
  void run() override { expect_equal(usleep(300'000), 0); }
};
OCLTST_TEST(Sleepy, .timeout = 0.01);

class Unsupported : public Test {
  void run() override { skip("not on this device"); }
};
OCLTST_TEST(Unsupported);

}  // namespace
