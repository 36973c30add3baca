// chain_program LAUNCHES    Smooths a picture of 512 by 512 floats that many times. -DBUG spoils the last
// launch.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>

enum { side = 512 };

static const char* source =
    "#ifndef BUG\n#define BUG 0\n#endif\n"
    "kernel void smooth(global const float* in, global float* out, int left) {\n"
    "  int x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);\n"
    "  float sum = BUG && left == 1;\n"
    "  for (int row = y - 2; row <= y + 2; ++row)\n"
    "    for (int column = x - 2; column <= x + 2; ++column)\n"
    "      sum += in[clamp(row, 0, side - 1) * side + clamp(column, 0, side - 1)];\n"
    "  out[y * side + x] = sum / 25;\n"
    "}\n";

int main(int argc, char** argv) {
  static float picture[side * side];
  for (int at = 0; at < side * side; ++at) picture[at] = (float)(at * 31 % 1009);
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "smooth", NULL);
  cl_mem buffers[2];
  for (int one = 0; one < 2; ++one)
    buffers[one] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof picture, picture, NULL);
  for (int left = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1; left > 0; --left) {
    status |= clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffers[left % 2]);
    status |= clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffers[1 - left % 2]);
    status |= clSetKernelArg(kernel, 2, sizeof left, &left);
    status |= clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){side, side}, NULL, 0, NULL, NULL);
  }
  status |= clEnqueueReadBuffer(queue, buffers[0], CL_TRUE, 0, sizeof picture, picture, 0, NULL, NULL);
  return status != CL_SUCCESS;
}
