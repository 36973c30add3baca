// A loader that has no platform, exports the function of OpenCL 3.1, and gives one more function by
// address.
#include <CL/cl.h>
#include <string.h>

static int get_gl_object_info(void) { return -77; }

__attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name) {
  return strcmp(name, "clGetGLObjectInfo") == 0 ? (void*)get_gl_object_info : NULL;
}

__attribute__((visibility("default"))) cl_int
clGetKernelSuggestedLocalWorkSize(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                  const size_t* offset, const size_t* global, size_t* local) {
  *local = *global / 2;
  return !queue && !kernel && dimensions == 1 && !offset ? CL_SUCCESS : CL_INVALID_VALUE;
}

__attribute__((visibility("default"))) cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id* platforms,
                                                               cl_uint* num_platforms) {
  if (num_platforms) *num_platforms = 0;
  return num_entries == 0 && platforms ? CL_INVALID_VALUE : -1001;
}
