// Programs whose result is not defined, and the twin of each that is: undefined_program CASE [legal]
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) check(call, __LINE__)

enum { count = 1024, bytes = count * sizeof(int) };

static const char* source =
    "#ifndef BUG\n#define BUG 0\n#endif\n"
    "#ifndef TURN\n#define TURN 0\n#endif\n"
    "kernel void add(global int* sum, global const int* term) {\n"
    "  sum[get_global_id(0)] += term[get_global_id(0)] + BUG;\n"
    "}\n"
    // TURN stands for a device that runs the items in another order.
    "kernel void queue_up(global int* places, global int* counter) {\n"
    "  places[get_global_id(0) ^ TURN] = atomic_inc(counter);\n"
    "}\n"
    "kernel void set_even(global int* out, global const int* in) {\n"
    "  if (get_global_id(0) % 2 == 0) out[get_global_id(0)] = in[get_global_id(0)];\n"
    "}\n";

static cl_context context;
static cl_device_id device;
static cl_command_queue queue;
static cl_program program;
static int numbers[count];

static void check(cl_int status, int line) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "line %d: error %d\n", line, status);
  exit(3);
}

static cl_mem buffer(int is_written) {
  return clCreateBuffer(context, is_written ? CL_MEM_COPY_HOST_PTR : 0, bytes, is_written ? numbers : NULL,
                        NULL);
}

static void launch(const char* name, cl_mem first, cl_mem second) {
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &first));
  CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &second));
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){count}, (size_t[]){8}, 0, NULL, NULL));
}

static void read_back(cl_mem object) {
  CHECK(clEnqueueReadBuffer(queue, object, CL_TRUE, 0, bytes, (char[bytes]){0}, 0, NULL, NULL));
}

static void race(cl_mem result, int is_legal) {
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  launch("add", result, buffer(1));
  CHECK(is_legal ? clFinish(queue) : clFlush(queue));
  CHECK(clEnqueueCopyBuffer(other, result, result, 0, bytes / 2, bytes / 2, 0, NULL, NULL));
  CHECK(clFinish(other));
}

static void change_source(cl_mem result, int is_legal) {
  cl_event gate = clCreateUserEvent(context, NULL);
  CHECK(clEnqueueWriteBuffer(queue, result, CL_FALSE, 0, bytes, numbers, 1, &gate, NULL));
  if (!is_legal) numbers[3] = -1;
  CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
  CHECK(clFinish(queue));
  numbers[4] = -1;
}

int main(int argc, char** argv) {
  const char* const name = argc > 1 ? argv[1] : "";
  const int is_legal = argc > 2;
  cl_platform_id platform = NULL;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  for (int i = 0; i < count; ++i) numbers[i] = i + 1;

  cl_mem result = buffer(is_legal || strcmp(name, "gaps") != 0);
  if (strcmp(name, "unwritten") == 0) launch("add", result, buffer(is_legal));
  if (strcmp(name, "gaps") == 0) launch("set_even", result, buffer(1));
  if (strcmp(name, "order") == 0) {
    launch("queue_up", buffer(1), buffer(1));
    launch("queue_up", result, buffer(1));
  }
  if (strcmp(name, "race") == 0) race(result, is_legal);
  if (strcmp(name, "source") == 0) change_source(result, is_legal);
  if (strcmp(name, "zeros") == 0) {
    result = buffer(0);
    CHECK(clEnqueueFillBuffer(queue, result, &(int){0}, sizeof(int), 0, bytes, 0, NULL, NULL));
    launch("set_even", result, buffer(1));
  }
  // A mistake that has nothing to do with the first result.
  cl_mem places = buffer(1);
  if (strcmp(name, "beside") == 0) {
    launch("queue_up", places, buffer(1));
    launch("add", result, buffer(1));
  }
  read_back(result);
  read_back(places);
  return 0;
}
