// A Khronos layer that knows nothing of ocltst. Its table is short, and mostly empty.
#include <CL/cl_layer.h>
#include <stddef.h>
#include <stdio.h>

static const cl_icd_dispatch* next;
static cl_icd_dispatch table;

static cl_int get_gl_object_info(cl_mem memobj, cl_gl_object_type* type, cl_GLuint* name) {
  puts("plain layer");
  return next->clGetGLObjectInfo(memobj, type, name);
}

__attribute__((visibility("default"))) cl_int clGetLayerInfo(cl_layer_info param_name,
                                                             size_t param_value_size, void* param_value,
                                                             size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION || param_value_size < sizeof(cl_uint)) return CL_INVALID_VALUE;
  *(cl_uint*)param_value = CL_LAYER_API_VERSION_100;
  if (param_value_size_ret) *param_value_size_ret = sizeof(cl_uint);
  return CL_SUCCESS;
}

__attribute__((visibility("default"))) cl_int clInitLayer(cl_uint num_entries,
                                                          const cl_icd_dispatch* target_dispatch,
                                                          cl_uint* num_entries_ret,
                                                          const cl_icd_dispatch** layer_dispatch_ret) {
  *num_entries_ret = offsetof(cl_icd_dispatch, clGetGLObjectInfo) / sizeof(void*) + 1;
  if (num_entries < *num_entries_ret) return CL_INVALID_VALUE;
  next = target_dispatch;
  table.clGetGLObjectInfo = get_gl_object_info;
  *layer_dispatch_ret = &table;
  return CL_SUCCESS;
}
