// CL calls made as a module makes them: linked against the system's loader.
#include <CL/cl_gl.h>
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

namespace {

cl_platform_id first_platform() {
  cl_platform_id platform = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  return platform;
}

cl_context make_context() {
  cl_device_id device = nullptr;
  clGetDeviceIDs(first_platform(), CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  return clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
}

template <typename Function>
Function* by_address(const char* name) {
  return reinterpret_cast<Function*>(clGetExtensionFunctionAddressForPlatform(first_platform(), name));
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void nothing() {}

void buffers() {
  cl_context context = make_context();
  cl_int error = 1;
  cl_mem buffer = clCreateBuffer(context, 0, 64, nullptr, &error);
  std::printf("buffer %s, error %d\n", buffer ? "made" : "null", error);
  clCreateBuffer(context, 0, 0, nullptr, &error);
  clCreateBuffer(context, 0, 0, nullptr, nullptr);
  clReleaseContext(context);
}

void killed_in_callback() {
  cl_mem buffer = clCreateBuffer(make_context(), 0, 64, nullptr, nullptr);
  clSetMemObjectDestructorCallback(
      buffer,
      [](cl_mem, void*) {
        clFlush(nullptr);
        std::raise(SIGKILL);
      },
      nullptr);
  clReleaseMemObject(buffer);
}

void many_threads() {
  for (int i = 0; i < 600; ++i) std::thread([] { clFlush(nullptr); }).join();
  std::thread([] {
    for (int i = 0; i < 20; ++i) clFlush(nullptr);
    clFinish(nullptr);
    std::raise(SIGKILL);
  }).join();
}

void forks() {
  clFinish(nullptr);
  std::fflush(stdout);
  if (fork() == 0) _exit(clFlush(nullptr));
  wait(nullptr);
}

void offered() {
  std::printf("offered gave %d\n",
              by_address<decltype(clGetGLObjectInfo)>("clGetGLObjectInfo")(nullptr, nullptr, nullptr));
}

void vendor() {
  cl_int sum = 0;
  by_address<cl_int(cl_int, cl_int, cl_int*)>("clAddACME")(-2, 7, &sum);
  std::printf("sum %d\n", sum);
}

void short_table() {
  void* wrapper = dlopen((std::string(std::getenv("TEST_LIB")) + "/libspy.so").c_str(), RTLD_NOW);
  const auto init = reinterpret_cast<decltype(&clInitLayer)>(dlsym(wrapper, "clInitLayer"));
  static const cl_icd_dispatch target{};
  cl_uint count = 0;
  const cl_icd_dispatch* table = nullptr;
  std::printf("clInitLayer gave %d\n", init(1, &target, &count, &table));
}

void unexported() {
  std::printf("gave %d and %d\n", clGetGLObjectInfo(nullptr, nullptr, nullptr), clFinish(nullptr));
}

// The system's loader may be older than this function, so nothing can link it.
void suggested_size() {
  void* exported =
      dlvsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clGetKernelSuggestedLocalWorkSize", "OPENCL_3.1");
  const auto suggest = reinterpret_cast<decltype(&clGetKernelSuggestedLocalWorkSizeKHR)>(exported);
  const size_t global = 64;
  size_t local = 0;
  const cl_int status = suggest(nullptr, nullptr, 1, nullptr, &global, &local);
  std::printf("gave %d and %zu\n", status, local);
}
}
#pragma GCC visibility pop
