// What the programs that use extensions share. Each exits with 1 on a wrong result or an error, and with 77
// if the driver lacks a function.
#pragma once

#include <CL/cl_ext.h>

#include <cstdio>
#include <cstdlib>

inline constexpr size_t count = 64;
inline constexpr size_t bytes = count * sizeof(int);

inline cl_platform_id platform;
inline cl_device_id device;
inline cl_context context;
inline cl_command_queue queue;
inline cl_program program;

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::printf("wrong: %s\n", what);
  std::exit(1);
}

#define OK(call) require((call) == CL_SUCCESS, #call)

// The system's headers may lack the function, or have another version of it.
template <typename Result = cl_int, typename... Arguments>
Result call(const char* name, Arguments... arguments) {
  void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
  if (!address) std::exit(77);
  return reinterpret_cast<Result (*)(decltype(cl_ulong(arguments))...)>(address)(cl_ulong(arguments)...);
}

inline void set_up(const char* source) {
  OK(clGetPlatformIDs(1, &platform, nullptr));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  require(queue && program, "a queue and a program");
  OK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
}
