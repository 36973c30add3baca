// An ordinary OpenCL program, which runs the scenarios that its arguments name. It ends with exit code 3 at
// the first error that it did not expect, and checks no data: that is left to a replay.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(call) check(call, __LINE__)

enum { count = 64, bytes = count * sizeof(cl_uint) };

static const char* source =
    "// Not C: \"*/ ?\?/ \\ %s\n"
    "#ifndef SCALE\n"
    "#define SCALE 1.0f\n"
    "#endif\n"
    "kernel void add(global uint* data, uint step) { data[get_global_id(0)] += step; }\n"
    "kernel void scale(global float* data) { data[get_global_id(0)] = SCALE * get_global_id(0); }\n"
    "kernel void sample(read_only image2d_t image, sampler_t sampler, global uint* data) {\n"
    "  data[get_global_id(0)] = read_imageui(image, sampler, (int2)(get_global_id(0), 1)).y;\n"
    "}\n";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static atomic_int callbacks;

static void check(cl_int status, int line) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "line %d: error %d\n", line, status);
  _exit(3);
}

static void await_callback(void) {
  while (atomic_exchange(&callbacks, 0) == 0) usleep(1000);
}

static void number(cl_uint* values, size_t length, cl_uint first) {
  for (size_t i = 0; i < length; ++i) values[i] = first + i;
}

static cl_mem numbered_buffer(cl_uint first) {
  cl_uint values[count];
  number(values, count, first);
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values, NULL);
}

static cl_program program_of(const char* text) {
  return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}

static cl_kernel kernel_named(const char* name) {
  static cl_program program;
  if (!program) CHECK(clBuildProgram(program = program_of(source), 0, NULL, NULL, NULL, NULL));
  return clCreateKernel(program, name, NULL);
}

static void launch(cl_command_queue on, cl_kernel kernel) {
  CHECK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, (size_t[]){count}, NULL, 0, NULL, NULL));
}

static void add(cl_command_queue on, cl_kernel kernel, cl_mem buffer, cl_uint step) {
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  CHECK(clSetKernelArg(kernel, 1, sizeof step, &step));
  launch(on, kernel);
}

static void read_back(cl_command_queue on, cl_mem buffer) {
  char values[bytes];
  CHECK(clEnqueueReadBuffer(on, buffer, CL_TRUE, 0, bytes, values, 0, NULL, NULL));
}

static void buffers(void) {
  cl_uint values[count];
  number(values, count, 100);
  cl_mem whole = clCreateBuffer(context, 0, 4096, NULL, NULL);
  CHECK(clEnqueueFillBuffer(queue, whole, "abcd", 4, 0, 4096, 0, NULL, NULL));
  cl_mem part =
      clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){2048, bytes}, NULL);
  CHECK(clEnqueueWriteBufferRect(queue, part, CL_TRUE, (size_t[]){4, 1, 0}, (size_t[]){8, 2, 0},
                                 (size_t[]){12, 3, 1}, 16, 0, 32, 0, values, 0, NULL, NULL));
  add(queue, kernel_named("add"), part, 7);
  CHECK(clEnqueueReadBufferRect(queue, part, CL_TRUE, (size_t[]){0, 1, 0}, (size_t[]){4, 1, 0},
                                (size_t[]){16, 4, 1}, 16, 0, 40, 0, values, 0, NULL, NULL));
  CHECK(clReleaseMemObject(part));
  CHECK(clReleaseMemObject(whole));
}

static void maps(void) {
  static cl_uint lent[count];
  number(lent, count, 200);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, bytes, lent, NULL);
  cl_uint* mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 16, 32, 0, NULL, NULL, NULL);
  number(mapped, 8, 900);
  CHECK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
  add(queue, kernel_named("add"), buffer, 1);
  mapped = clEnqueueMapBuffer(queue, buffer, CL_FALSE, CL_MAP_READ, 0, bytes, 0, NULL, NULL, NULL);
  CHECK(clFinish(queue));
  CHECK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
}

static void images(void) {
  cl_uint pixels[80 * 4];
  number(pixels, 80 * 4, 0x01020304);
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, count, 4, .image_row_pitch = 80 * sizeof(cl_uint)};
  cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
                               &shape, pixels, NULL);
  const size_t origin[] = {2, 1, 0};
  const size_t region[] = {5, 2, 1};
  size_t pitch = 0;
  char* mapped = clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, origin, region, &pitch,
                                   NULL, 0, NULL, NULL, NULL);
  memset(mapped + pitch, 0x77, 8);
  CHECK(clEnqueueUnmapMemObject(queue, image, mapped, 0, NULL, NULL));
  cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
  cl_kernel kernel = kernel_named("sample");
  cl_mem buffer = numbered_buffer(0);
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &image));
  CHECK(clSetKernelArg(kernel, 1, sizeof(cl_sampler), &sampler));
  CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &buffer));
  launch(queue, kernel);
  read_back(queue, buffer);
  CHECK(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 64, 0, pixels, 0, NULL, NULL));
}

// One array of the host takes reads and gives writes.
static void staging(void) {
  cl_uint values[2 * count];
  number(values, count, 700);
  cl_mem from = numbered_buffer(0);
  cl_mem to = numbered_buffer(1000);
  // A write from beside a read that is pending, and one from within it.
  CHECK(clEnqueueReadBufferRect(queue, from, CL_FALSE, (size_t[]){0, 0, 0}, (size_t[]){bytes, 0, 0},
                                (size_t[]){bytes, 1, 1}, 0, 0, 0, 0, values, 0, NULL, NULL));
  CHECK(clEnqueueWriteBuffer(queue, to, CL_FALSE, 0, 32, values, 0, NULL, NULL));
  CHECK(clEnqueueWriteBuffer(queue, to, CL_FALSE, 32, 32, values + count + 4, 0, NULL, NULL));
  read_back(queue, to);
}

// The first read is never seen to end, since the second fills its memory.
static void overwritten(void) {
  cl_uint values[count];
  cl_mem buffer = numbered_buffer(0);
  CHECK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 32, values + 8, 0, NULL, NULL));
  CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, values, 0, NULL, NULL));
  number(values, count, 800);
  CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 32, values + 8, 0, NULL, NULL));
  read_back(queue, buffer);
}

static void partly_pending(void) {
  cl_uint values[count] = {0};
  cl_mem buffer = numbered_buffer(0);
  CHECK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 32, values, 0, NULL, NULL));
  CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, values, 0, NULL, NULL));
  CHECK(clFinish(queue));
}

static cl_program compiled(const char* text) {
  cl_program program = program_of(text);
  CHECK(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
  return program;
}

static cl_program caller(void) {
  return compiled(
      "uint twice(uint x);\nkernel void add(global uint* data, uint step) { *data = twice(step); }\n");
}

static void CL_CALLBACK count_program(cl_program program, void* unused) {
  (void)program, (void)unused;
  ++callbacks;
}

static void linking(void) {
  const cl_program parts[] = {caller(), compiled("uint twice(uint x) { return 2 * x; }")};
  cl_program linked = clLinkProgram(context, 0, NULL, NULL, 2, parts, count_program, NULL, NULL);
  await_callback();
  cl_kernel kernel = NULL;
  CHECK(clCreateKernelsInProgram(linked, 1, &kernel, NULL));
  cl_mem buffer = numbered_buffer(0);
  add(queue, kernel, buffer, 21);
  read_back(queue, buffer);
}

static void CL_CALLBACK open_gate(cl_event event, cl_int status, void* gate) {
  (void)event, (void)status;
  CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
  ++callbacks;
}

// The read on one queue can start only when a callback of the other has run.
static void events(void) {
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = numbered_buffer(300);
  cl_event first_gate = clCreateUserEvent(context, NULL);
  cl_event second_gate = clCreateUserEvent(context, NULL);
  cl_event filled = NULL;
  cl_event done = NULL;
  cl_uint values[count];
  CHECK(clEnqueueFillBuffer(queue, buffer, "wxyz", 4, 8, 16, 1, &first_gate, &filled));
  CHECK(clSetEventCallback(filled, CL_COMPLETE, open_gate, second_gate));
  CHECK(clEnqueueReadBuffer(other, buffer, CL_FALSE, 0, bytes, values, 1, &second_gate, &done));
  CHECK(clFlush(queue));
  CHECK(clSetUserEventStatus(first_gate, CL_COMPLETE));
  CHECK(clWaitForEvents(1, &done));
  memset(values, 0, bytes);
  await_callback();
}

// The same, with the host in the place of the callback.
static void gated(void) {
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = numbered_buffer(300);
  cl_event gate = clCreateUserEvent(context, NULL);
  cl_uint values[count];
  CHECK(clEnqueueFillBuffer(queue, buffer, "wxyz", 4, 8, 16, 0, NULL, NULL));
  CHECK(clEnqueueReadBuffer(other, buffer, CL_FALSE, 0, bytes, values, 1, &gate, NULL));
  CHECK(clFinish(queue));
  CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
  CHECK(clFinish(other));
}

static cl_event read_in_callback;

static void CL_CALLBACK start_read(cl_event event, cl_int status, void* buffer) {
  (void)event, (void)status;
  static char values[bytes];
  CHECK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, bytes, values, 0, NULL, &read_in_callback));
  ++callbacks;
  usleep(20000);
}

// It waits for what a callback has enqueued, before that has returned.
static void chained(void) {
  cl_mem buffer = numbered_buffer(600);
  cl_event gate = clCreateUserEvent(context, NULL);
  cl_event filled = NULL;
  CHECK(clEnqueueFillBuffer(queue, buffer, "wxyz", 4, 8, 16, 1, &gate, &filled));
  CHECK(clSetEventCallback(filled, CL_COMPLETE, start_read, buffer));
  CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
  CHECK(clFlush(queue));
  await_callback();
  CHECK(clWaitForEvents(1, &read_in_callback));
}

static void svm(void) {
  cl_uint* shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 2 * (size_t)bytes, 0);
  cl_uint values[count];
  CHECK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, shared, 2 * (size_t)bytes, 0, NULL, NULL));
  number(shared, 2 * (size_t)count, 400);
  CHECK(clEnqueueSVMUnmap(queue, shared, 0, NULL, NULL));
  cl_kernel kernel = kernel_named("add");
  CHECK(clSetKernelArgSVMPointer(kernel, 0, shared + count));
  CHECK(clSetKernelArg(kernel, 1, sizeof(cl_uint), &(cl_uint){5}));
  launch(queue, kernel);
  CHECK(clEnqueueSVMMigrateMem(queue, 1, (const void*[]){shared}, NULL, 0, 0, NULL, NULL));
  CHECK(clEnqueueSVMMemcpy(queue, CL_TRUE, values, shared + count / 2, bytes, 0, NULL, NULL));
  clSVMFree(context, shared);
}

static void* add_and_read(void* kernel) {
  cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = numbered_buffer(500);
  for (cl_uint step = 1; step <= 5; ++step) {
    add(own, kernel, buffer, step);
    read_back(own, buffer);
  }
  return NULL;
}

static void threads(void) {
  pthread_t all[3];
  for (int i = 0; i < 3; ++i) pthread_create(&all[i], NULL, add_and_read, kernel_named("add"));
  for (int i = 0; i < 3; ++i) pthread_join(all[i], NULL);
}

static void floats(void) {
  cl_kernel kernel = kernel_named("scale");
  cl_mem buffer = clCreateBuffer(context, 0, bytes, NULL, NULL);
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  launch(queue, kernel);
  read_back(queue, buffer);
}

static void unwritten(void) { read_back(queue, clCreateBuffer(context, 0, bytes, NULL, NULL)); }

static void CL_CALLBACK do_nothing(void* unused) { (void)unused; }

static void native(void) {
  CHECK(clEnqueueNativeKernel(queue, do_nothing, NULL, 0, 0, NULL, NULL, 0, NULL, NULL));
}

static void misuse(void) {
  cl_mem buffer = numbered_buffer(0);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseMemObject(buffer));
}

// Rounds of five calls on eight buffers. Only one copy, about two thirds of the way, has the size 52.
static void rounds(int total) {
  cl_kernel kernel = kernel_named("add");
  cl_mem all[8];
  for (int i = 0; i < 8; ++i) all[i] = numbered_buffer(1000 * i);
  for (int round = 0; round < total; ++round) {
    cl_mem from = all[round % 8];
    cl_mem to = all[(round + 3) % 8];
    add(queue, kernel, from, round);
    CHECK(clEnqueueCopyBuffer(queue, from, to, 0, 8, round == total * 2 / 3 ? 52 : 64, 0, NULL, NULL));
    read_back(queue, to);
  }
}

static void short_run(void) { rounds(8); }
static void long_run(void) { rounds(2000); }

// Fills a buffer a value at a time, with a launch on it after each. Then come a launch in two dimensions, and
// a copy of the first 13 values.
static void stream(cl_uint length) {
  cl_program program = program_of("kernel void look(global const uint* data) {}");
  CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "look", NULL);
  cl_mem input = clCreateBuffer(context, CL_MEM_READ_ONLY, length * sizeof length, NULL, NULL);
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input));
  for (cl_uint i = 0; i < length; ++i) {
    CHECK(clEnqueueWriteBuffer(queue, input, CL_TRUE, i * sizeof i, sizeof i, &i, 0, NULL, NULL));
    launch(queue, kernel);
  }
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){1, 1}, NULL, 0, NULL, NULL));
  CHECK(clEnqueueCopyBuffer(queue, input, numbered_buffer(0), 0, 0, 52, 0, NULL, NULL));
}

static void short_stream(void) { stream(100); }
static void long_stream(void) { stream(5000); }
static void longer_stream(void) { stream(50000); }

// 2 GiB that neither repeat nor compress, through one buffer of 64 MiB.
static void gigabytes(void) {
  const size_t size = (size_t)64 << 20;
  cl_ulong* values = malloc(size);
  cl_ulong state = 1;
  cl_mem buffer = clCreateBuffer(context, 0, size, NULL, NULL);
  for (int round = 0; round < 32; ++round) {
    for (size_t i = 0; i < size / sizeof *values; ++i) values[i] = state = state * 6364136223846793005U + 1;
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, values, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, values, 0, NULL, NULL));
  }
  free(values);
}

// The system's loader may be older than this function, so the program cannot link it.
static void suggested(void) {
  const clGetKernelSuggestedLocalWorkSizeKHR_fn suggest = (clGetKernelSuggestedLocalWorkSizeKHR_fn)dlsym(
      dlopen(NULL, RTLD_NOW), "clGetKernelSuggestedLocalWorkSize");
  const size_t global = count;
  size_t local = 0;
  suggest(queue, NULL, 1, NULL, &global, &local);
}

static const struct {
  const char* name;
  void (*run)(void);
} scenarios[] = {
    {"buffers", buffers},
    {"maps", maps},
    {"images", images},
    {"staging", staging},
    {"overwritten", overwritten},
    {"partly_pending", partly_pending},
    {"linking", linking},
    {"events", events},
    {"gated", gated},
    {"chained", chained},
    {"svm", svm},
    {"threads", threads},
    {"floats", floats},
    {"unwritten", unwritten},
    {"native", native},
    {"misuse", misuse},
    {"suggested", suggested},
    {"short_run", short_run},
    {"long_run", long_run},
    {"short_stream", short_stream},
    {"long_stream", long_stream},
    {"longer_stream", longer_stream},
    {"gigabytes", gigabytes},
};

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  for (int word = 1; word < argc; ++word) {
    size_t index = 0;
    while (strcmp(scenarios[index].name, argv[word]) != 0) {
      if (++index == sizeof scenarios / sizeof *scenarios) CHECK(CL_INVALID_VALUE);
    }
    scenarios[index].run();
  }
  CHECK(clFinish(queue));
  return 0;
}
