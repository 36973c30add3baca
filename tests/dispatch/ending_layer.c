// A Khronos layer that has only the newer way to start, and must be told to end.
#include <CL/cl_layer.h>
#include <stdio.h>

#define EXPORTED __attribute__((visibility("default")))

static cl_icd_dispatch table;

static cl_int tell(const char* line) {
  FILE* file = fopen("told", "a");
  return file && fputs(line, file) >= 0 && fclose(file) == 0 ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

EXPORTED cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                               size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION || param_value_size < sizeof(cl_uint)) return CL_INVALID_VALUE;
  *(cl_uint*)param_value = CL_LAYER_API_VERSION_100;
  if (param_value_size_ret) *param_value_size_ret = sizeof(cl_uint);
  return CL_SUCCESS;
}

EXPORTED cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                                          cl_uint* num_entries_ret,
                                          const cl_icd_dispatch** layer_dispatch_ret,
                                          const cl_properties* properties) {
  if (num_entries == 0 || !target_dispatch || properties) return CL_INVALID_VALUE;
  *num_entries_ret = 1;
  *layer_dispatch_ret = &table;
  return tell("started\n");
}

EXPORTED cl_int clDeinitLayer(void) { return tell("ended\n"); }
