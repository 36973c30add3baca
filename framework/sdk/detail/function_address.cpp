// A module's own definitions of the two address queries. Some drivers (PoCL 7) export these and put
// themselves in the global scope, where a module that is loaded later would find them first, and so bypass
// every wrapper.
#include <CL/cl.h>
#include <dlfcn.h>

namespace {

// From the library that has the rest of the API.
void* loaders_function(const char* name) {
  Dl_info loader{};
  dladdr(reinterpret_cast<void*>(&clGetPlatformIDs), &loader);
  return dlsym(dlopen(loader.dli_fname, RTLD_LAZY | RTLD_NOLOAD), name);
}

}  // namespace

// Hidden, or the loader would call them in turn. An attribute would come too late after the header's
// declaration.
asm(".hidden clGetExtensionFunctionAddress\n.hidden clGetExtensionFunctionAddressForPlatform");

void* clGetExtensionFunctionAddress(const char* func_name) {
  static const auto ask =
      reinterpret_cast<decltype(&clGetExtensionFunctionAddress)>(loaders_function(__func__));
  return ask(func_name);
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* func_name) {
  static const auto ask =
      reinterpret_cast<decltype(&clGetExtensionFunctionAddressForPlatform)>(loaders_function(__func__));
  return ask(platform, func_name);
}
