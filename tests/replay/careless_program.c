// An OpenCL program that keeps secrets beside its data, and ignores errors. Its argument names a scenario.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { secret = 'S', size = 256 };

static cl_context context;
static cl_command_queue queue;
static const size_t origin[3];
static const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};

static cl_mem buffer_of(int byte) {
  char bytes[size];
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, memset(bytes, byte, size), NULL);
}

static void read_all(cl_mem buffer) {
  char bytes[size];
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, bytes, 0, NULL, NULL);
}

// Only the first 16 bytes of each row are data.
static void rows(void) {
  char records[4][64];
  memset(records, secret, sizeof records);
  for (int row = 0; row < 4; ++row) memset(records[row], row, 16);
  cl_mem buffer = buffer_of(0);
  const size_t rectangle[] = {16, 4, 1};
  clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, origin, origin, rectangle, 0, 0, 64, 0, records, 0, NULL,
                           NULL);
  clEnqueueReadBufferRect(queue, buffer, CL_FALSE, origin, origin, rectangle, 0, 0, 64, 0, records, 0, NULL,
                          NULL);
  clFinish(queue);
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 4, 4, .image_row_pitch = 64};
  memset((char*)&shape + sizeof shape.image_type, secret, 4);
  cl_mem image = clCreateImage(context, CL_MEM_USE_HOST_PTR, &format, &shape, records, NULL);
  const size_t pixels[] = {4, 4, 1};
  size_t pitch = 0;
  void* mapped = clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, origin, pixels, &pitch,
                                   NULL, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(queue, image, mapped, 0, NULL, NULL);
  clFinish(queue);
}

static void fill_a_part(cl_mem buffer, cl_map_flags flags) {
  void* mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, 0, size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(queue, buffer, memset(mapped, 1, 16), 0, NULL, NULL);
}

static void residue(void) {
  mallopt(M_PERTURB, secret ^ 0xff);  // All that is allocated from here on starts as the secret.
  fill_a_part(clCreateBuffer(context, 0, 4096, NULL, NULL), CL_MAP_WRITE_INVALIDATE_REGION);
  fill_a_part(clCreateBuffer(context, 0, 4096, NULL, NULL), CL_MAP_WRITE);
  read_all(clCreateBuffer(context, CL_MEM_HOST_READ_ONLY, 4096, NULL, NULL));
  char bytes[size];
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 64, 64};
  clEnqueueReadImage(queue, clCreateImage(context, 0, &format, &shape, NULL, NULL), CL_TRUE, origin,
                     (size_t[]){64, 1, 1}, 0, 0, bytes, 0, NULL, NULL);
  clEnqueueSVMMemcpy(queue, CL_TRUE, bytes, clSVMAlloc(context, 0, 4096, 0), size, 0, NULL, NULL);
}

// The write sends what the read brings, and not what is there when it is enqueued.
static void staging(void) {
  char bytes[size];
  memset(bytes, secret, size);
  cl_event gate = clCreateUserEvent(context, NULL);
  clEnqueueReadBuffer(queue, buffer_of(1), CL_FALSE, 0, size, bytes, 1, &gate, NULL);
  clEnqueueWriteBuffer(queue, buffer_of(2), CL_FALSE, 0, size, bytes, 0, NULL, NULL);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(queue);
}

static void null_release(void) { clReleaseMemObject(NULL); }

// The second call is invalid only after the first.
static void set_twice(void) {
  read_all(buffer_of(1));
  cl_event event = clCreateUserEvent(context, NULL);
  clSetUserEventStatus(event, CL_COMPLETE);
  clSetUserEventStatus(event, CL_COMPLETE);
}

// What is read comes from two fills.
static void fills(void) {
  read_all(buffer_of(9));
  cl_mem buffer = buffer_of(1);
  clEnqueueFillBuffer(queue, buffer, "a", 1, 0, 32, 0, NULL, NULL);
  clEnqueueFillBuffer(queue, buffer, "b", 1, 0, 16, 0, NULL, NULL);
  read_all(buffer);
}

static void half_written(void) {
  cl_mem buffer = clCreateBuffer(context, 0, size, NULL, NULL);
  clEnqueueFillBuffer(queue, buffer, "a", 1, 0, 16, 0, NULL, NULL);
  read_all(buffer);
}

static void flush(void) {
  read_all(buffer_of(1));
  clFlush(queue);
}

static void build(void) {
  const char* source = "#ifndef FITS\n#error\n#endif\nkernel void nothing() {}";
  clBuildProgram(clCreateProgramWithSource(context, 1, &source, NULL, NULL), 0, NULL, NULL, NULL, NULL);
}

int main(int argc, char** argv) {
  const struct {
    const char* name;
    void (*run)(void);
  } scenarios[] = {{"rows", rows},
                   {"residue", residue},
                   {"staging", staging},
                   {"null_release", null_release},
                   {"set_twice", set_twice},
                   {"fills", fills},
                   {"half_written", half_written},
                   {"flush", flush},
                   {"build", build}};
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  for (size_t index = 0; argc > 1 && index < sizeof scenarios / sizeof *scenarios; ++index) {
    if (strcmp(scenarios[index].name, argv[1]) != 0) continue;
    scenarios[index].run();
    return clFinish(queue) != CL_SUCCESS;
  }
  return 2;
}
