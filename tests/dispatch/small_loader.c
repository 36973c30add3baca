// A loader that exports next to nothing, and gives one more function by address.
#include <string.h>

static int get_gl_object_info(void) { return -77; }

__attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name) {
  return strcmp(name, "clGetGLObjectInfo") == 0 ? (void*)get_gl_object_info : NULL;
}
