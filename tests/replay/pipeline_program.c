// Three kernels in a row, a copy, and a picture; -DBUG spoils some. Its argument says what lies between the
// first two kernels.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) check(call, __LINE__)

enum { side = 8, count = side * side, bytes = count * sizeof(float) };

static const char* source =
    "#ifndef BUG\n#define BUG 0\n#endif\n"
    "kernel void scale(global const float* in, global float* out) {\n"
    "  int i = get_global_id(0);\n"
    "  out[i] = as_float(as_int(in[i] * 2) + BUG);\n"
    "}\n"
    "kernel void bend(global const float* in, global float* bent) {\n"
    "  int i = get_global_id(0);\n"
    "  bent[i] = in[i] + (BUG && i >= 5 ? 100 : 1);\n"
    "}\n"
    "kernel void paint(global const float* in, write_only image2d_t picture) {\n"
    "  int i = get_global_id(0);\n"
    "  write_imageui(picture, (int2)(i % 8, i / 8), BUG && i == 19 ? 0 : (uint)in[i]);\n"
    "}\n";

static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_event gate;

static void check(cl_int status, int line) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "line %d: error %d\n", line, status);
  exit(3);
}

// A memory object, or else SVM.
typedef struct {
  cl_mem object;
  void* pointer;
} Memory;

static void launch(const char* name, Memory in, Memory out) {
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  const Memory arguments[] = {in, out};
  for (cl_uint place = 0; place < 2; ++place) {
    const Memory* one = &arguments[place];
    CHECK(one->pointer ? clSetKernelArgSVMPointer(kernel, place, one->pointer)
                       : clSetKernelArg(kernel, place, sizeof(cl_mem), &one->object));
  }
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){count}, (size_t[]){side}, gate ? 1 : 0,
                               gate ? &gate : NULL, NULL));
  if (gate) CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
  gate = NULL;
  CHECK(clFinish(queue));
  CHECK(clReleaseKernel(kernel));
}

static Memory buffer(cl_mem_flags flags, size_t size) {
  return (Memory){clCreateBuffer(context, flags, size, NULL, NULL)};
}

int main(int argc, char** argv) {
  const char* const kind = argc > 1 ? argv[1] : "buffer";
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));

  const Memory input = buffer(0, bytes);
  float* numbers =
      clEnqueueMapBuffer(queue, input.object, CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, NULL);
  for (int i = 0; i < count; ++i) numbers[i] = (float)i + 1;
  CHECK(clEnqueueUnmapMemObject(queue, input.object, numbers, 0, NULL, NULL));

  // The second half of each is never written.
  Memory scaled = buffer(strcmp(kind, "no_access") == 0 ? CL_MEM_HOST_NO_ACCESS : 0, (size_t)2 * bytes);
  if (strcmp(kind, "svm") == 0) scaled.pointer = clSVMAlloc(context, 0, (size_t)2 * bytes, 0);
  if (strcmp(kind, "fine_svm") == 0)
    scaled.pointer =
        clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, (size_t)2 * bytes, 0);
  Memory view = scaled;
  if (strcmp(kind, "sub_buffer") == 0)
    view.object = clCreateSubBuffer(scaled.object, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){0, bytes}, NULL);
  launch("scale", input, view);

  const Memory bent = buffer(0, (size_t)2 * bytes);
  if (strcmp(kind, "gated") == 0) gate = clCreateUserEvent(context, NULL);
  launch("bend", scaled, bent);
  const Memory copy = buffer(0, bytes);
  CHECK(clEnqueueCopyBuffer(queue, bent.object, copy.object, 0, 0, bytes, 0, NULL, NULL));
  cl_mem picture = clCreateImage(context, CL_MEM_WRITE_ONLY, &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
                                 &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, side, side}, NULL, NULL);
  launch("paint", copy, (Memory){picture});
  if (strcmp(kind, "unread") == 0) return 0;
  CHECK(clEnqueueReadImage(queue, picture, CL_TRUE, (size_t[3]){0}, (size_t[]){side, side, 1}, 0, 0,
                           (char[bytes]){0}, 0, NULL, NULL));
  return 0;
}
