// A correct program whose threads run one after another, so that its capture has a fixed order. It runs the
// scenario that its argument names.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <string.h>

enum { count = 16, bytes = count * sizeof(cl_uint) };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_command_queue other_queue;
static cl_kernel kernel;
static cl_mem shared;
static cl_event marked;

static void on_a_thread(void* (*run)(void*)) {
  pthread_t thread;
  pthread_create(&thread, NULL, run, NULL);
  pthread_join(thread, NULL);
}

static cl_mem new_buffer(void) {
  cl_uint values[count] = {1, 2, 3};
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values, NULL);
}

static void read_back(cl_command_queue on, cl_mem buffer) {
  cl_uint values[count];
  clEnqueueReadBuffer(on, buffer, CL_TRUE, 0, bytes, values, 0, NULL, NULL);
}

static void* read_own_buffer(void* unused) {
  clRetainContext(context);
  read_back(queue, new_buffer());
  clReleaseContext(context);
  return unused;
}

// They share only a context and a queue.
static void readers(void) {
  on_a_thread(read_own_buffer);
  on_a_thread(read_own_buffer);
}

static void* fill(void* unused) {
  clEnqueueFillBuffer(other_queue, shared, "abcd", 4, 0, bytes, 0, NULL, NULL);
  return unused;
}

static void* finish(void* unused) {
  clFinish(other_queue);
  return unused;
}

static void* set_argument(void* unused) {
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &shared);
  return unused;
}

static void* launch(void* unused) {
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){count}, NULL, 0, NULL, NULL);
  return unused;
}

static void* mark(void* unused) {
  clEnqueueMarkerWithWaitList(queue, 0, NULL, &marked);
  return unused;
}

static void* await_and_read(void* unused) {
  clWaitForEvents(1, &marked);
  read_back(other_queue, shared);
  return unused;
}

static void* release_kernel(void* unused) {
  clReleaseKernel(kernel);
  return unused;
}

static void* release_buffer(void* unused) {
  clReleaseMemObject(shared);
  return unused;
}

// Each thread takes one buffer a step further.
static void relay(void) {
  const char* source = "kernel void twice(global uint* data) { data[get_global_id(0)] *= 2; }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  kernel = clCreateKernel(program, "twice", NULL);
  other_queue = clCreateCommandQueue(context, device, 0, NULL);
  shared = new_buffer();
  void* (*const legs[])(void*) = {fill, finish,         set_argument,   launch,
                                  mark, await_and_read, release_kernel, release_buffer};
  for (size_t leg = 0; leg < sizeof legs / sizeof *legs; ++leg) on_a_thread(legs[leg]);
}

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  if (argc != 2 || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) return 3;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  strcmp(argv[1], "relay") == 0 ? relay() : readers();
  return 0;
}
