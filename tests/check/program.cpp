#include "program.hpp"

#include <cstdio>
#include <cstdlib>
#include <span>

void expect(cl_int status, cl_int expected, std::source_location where) {
  if (status == expected) return;
  std::fprintf(stderr, "%s:%u: got %d, not %d\n", where.file_name(), where.line(), status, expected);
  std::_Exit(3);
}

Session::Session() {
  expect(clGetPlatformIDs(1, &platform, nullptr));
  expect(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
}

Session::~Session() {
  expect(clFinish(queue));
  expect(clReleaseCommandQueue(queue));
  expect(clReleaseContext(context));
}

cl_mem Session::buffer() const { return clCreateBuffer(context, CL_MEM_READ_WRITE, 4096, nullptr, nullptr); }

cl_program Session::program() const {
  const char* source = "kernel void take(global int* p) {} kernel void count(ulong n) {}";
  cl_program built = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  expect(clBuildProgram(built, 0, nullptr, "-cl-kernel-arg-info", nullptr, nullptr));
  return built;
}

cl_kernel Session::kernel(const char* name) const {
  cl_program built = program();
  cl_kernel made = clCreateKernel(built, name, nullptr);
  expect(clReleaseProgram(built));
  return made;
}

cl_int Session::launch(cl_kernel kernel) const {
  const cl_int status = clEnqueueTask(queue, kernel, 0, nullptr, nullptr);
  expect(clFinish(queue));
  return status;
}

cl_int Session::read(cl_mem memory) const {
  int value = 0;
  return clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr);
}

void* Session::map(cl_mem memory) const {
  return clEnqueueMapBuffer(queue, memory, CL_TRUE, CL_MAP_READ, 0, 4, 0, nullptr, nullptr, nullptr);
}

int main(int count, char** arguments) {
  for (const char* name : std::span(arguments + 1, count - 1)) {
    Session session;
    (correct_scenarios.contains(name) ? correct_scenarios : mistaken_scenarios).at(name)(session);
  }
  std::puts("done");
}
