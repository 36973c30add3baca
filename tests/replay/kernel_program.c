// Takes the steps that its arguments name, with the kernel `k` of k.cl and one buffer. A step that starts
// with a dash builds with those options. It ends with exit code 3 at the first error.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(call) check(call, __LINE__)

enum { count = 16, bytes = 256 };

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_mem memory;

static void check(cl_int status, int line) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "line %d: error %d\n", line, status);
  exit(3);
}

static cl_mem zeroed_buffer(void) {
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, (char[bytes]){0}, NULL);
}

static void launch_on(size_t global, const size_t* local) {
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory));
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, local, 0, NULL, NULL));
  CHECK(clFinish(queue));
  CHECK(clReleaseKernel(kernel));
}

static void launch(void) { launch_on(count, NULL); }

static atomic_int is_done;

static void CL_CALLBACK note_done(cl_event event, cl_int status, void* unused) {
  (void)event, (void)status, (void)unused;
  is_done = 1;
}

static void launch_with_callback(void) {
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  cl_event event = NULL;
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory));
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){1}, NULL, 0, NULL, &event));
  CHECK(clSetEventCallback(event, CL_COMPLETE, note_done, NULL));
  CHECK(clFlush(queue));
  while (!is_done) usleep(1000);
}

static void widest_group(void) {
  size_t size = 0;
  CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof size, &size, NULL));
  launch_on(size, &size);
}

static void read_buffer(void) {
  CHECK(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, bytes, (char[bytes]){0}, 0, NULL, NULL));
}

static void other_buffer(void) { memory = zeroed_buffer(); }

// To the second half of another buffer.
static void copy(void) {
  cl_mem from = memory;
  other_buffer();
  CHECK(clEnqueueCopyBuffer(queue, from, memory, 0, bytes / 2, bytes / 2, 0, NULL, NULL));
}

static void make_image(cl_channel_type type) {
  memory = clCreateImage(context, 0, &(cl_image_format){CL_RGBA, type},
                         &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, count, 1}, NULL, NULL);
}

static void float_image(void) { make_image(CL_FLOAT); }
static void byte_image(void) { make_image(CL_UNORM_INT8); }

static void read_image(void) {
  CHECK(clEnqueueReadImage(queue, memory, CL_TRUE, (size_t[3]){0}, (size_t[]){count, 1, 1}, 0, 0,
                           (char[bytes]){0}, 0, NULL, NULL));
}

static void from_binary(void) {
  size_t size = 0;
  CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  unsigned char* binary = malloc(size);
  CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  program =
      clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char*[]){binary}, NULL, NULL);
  free(binary);
  CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
}

static cl_int (*vendors_add)(cl_int, cl_int, cl_int*);

static void fetch(void) {
  *(void**)&vendors_add = clGetExtensionFunctionAddressForPlatform(platform, "clAddACME");
}

static void call(void) {
  cl_int sum = 0;
  CHECK(vendors_add(2, 3, &sum));
  printf("sum %d\n", sum);
}

static const struct {
  const char* name;
  void (*take)(void);
} steps[] = {
    {"launch", launch},
    {"launch_with_callback", launch_with_callback},
    {"widest_group", widest_group},
    {"read", read_buffer},
    {"other_buffer", other_buffer},
    {"copy", copy},
    {"float_image", float_image},
    {"byte_image", byte_image},
    {"read_image", read_image},
    {"from_binary", from_binary},
    {"fetch", fetch},
    {"call", call},
};

int main(int argc, char** argv) {
  static char source[4096];
  FILE* file = fopen("k.cl", "r");
  if (!file || fread(source, 1, sizeof source - 1, file) == 0 || fclose(file) != 0) CHECK(CL_INVALID_VALUE);
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  program = clCreateProgramWithSource(context, 1, (const char*[]){source}, NULL, NULL);
  memory = zeroed_buffer();
  for (int word = 1; word < argc; ++word) {
    if (argv[word][0] == '-') {
      CHECK(clBuildProgram(program, 0, NULL, argv[word], NULL, NULL));
      continue;
    }
    size_t index = 0;
    while (strcmp(steps[index].name, argv[word]) != 0) {
      if (++index == sizeof steps / sizeof *steps) CHECK(CL_INVALID_VALUE);
    }
    steps[index].take();
  }
  return 0;
}
