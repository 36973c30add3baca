// many_objects N: keeps N buffers alive, and gives each a write, a copy and a launch. The copies go to an
// out-of-order queue and meet in one buffer, and the host waits only at the end.
#include <CL/cl.h>

#include <cstdlib>
#include <vector>

int main(int /*count*/, char** arguments) {
  const size_t count = std::strtoul(arguments[1], nullptr, 10);
  constexpr size_t items = 64, size = items * sizeof(int);
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue in_order = clCreateCommandQueue(context, device, 0, nullptr);
  cl_command_queue out_of_order =
      clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr);
  const char* source = "kernel void add(global int* a) { a[get_global_id(0)] += 1; }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  cl_kernel kernel = clCreateKernel(program, "add", nullptr);

  const std::vector<int> ones(items, 1);
  cl_mem all = clCreateBuffer(context, 0, count * size, nullptr, nullptr);
  cl_int status = CL_SUCCESS;
  for (size_t index = 0; index < count; ++index) {
    cl_mem buffer = clCreateBuffer(context, 0, size, nullptr, nullptr);
    cl_event launched = nullptr;
    status |= clEnqueueWriteBuffer(in_order, buffer, CL_FALSE, 0, size, ones.data(), 0, nullptr, nullptr);
    status |= clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    status |= clEnqueueNDRangeKernel(in_order, kernel, 1, nullptr, &items, &items, 0, nullptr, &launched);
    status |= clEnqueueCopyBuffer(out_of_order, buffer, all, 0, index * size, size, 1, &launched, nullptr);
    clReleaseEvent(launched);
  }
  return (status | clFinish(in_order) | clFinish(out_of_order)) == CL_SUCCESS ? 0 : 1;
}
