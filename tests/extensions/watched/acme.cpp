// A part of the driver with a vendor's functions, whose names say nothing. It lies above the modern layer.
#include <ocltst/api/wrapper.hpp>

namespace {

using namespace ocltst::api;

cl_platform_id the_platform;

template <typename... Arguments>
cl_int call(const char* name, Arguments... arguments) {
  void* address = Wrapper::next().clGetExtensionFunctionAddressForPlatform(the_platform, name);
  return reinterpret_cast<cl_int (*)(Arguments...)>(address)(arguments...);
}

// Copies a buffer to another and to the host.
cl_int mirror(cl_mem from, cl_mem to, size_t size, void* host, cl_command_queue queue, cl_uint count,
              const cl_event* awaited, cl_event* event) {
  if (const cl_int error =
          Wrapper::next().clEnqueueCopyBuffer(queue, from, to, 0, 0, size, count, awaited, nullptr))
    return error;
  return Wrapper::next().clEnqueueReadBuffer(queue, from, CL_FALSE, 0, size, host, 0, nullptr, event);
}

cl_int jot(cl_mem from, cl_mem to, size_t size, void* commands, cl_uint count, const cl_uint* awaited,
           cl_uint* point, void* handle) {
  return call("clCommandCopyBufferKHR", commands, nullptr, nullptr, from, to, size_t{0}, size_t{0}, size,
              count, awaited, point, handle);
}

// It gives new handles, for a copy that is never run and that clDiscardACME releases.
void* remap(void* commands, cl_bool /*automatic*/, cl_uint /*queue_count*/, void* /*queues*/, cl_uint count,
            const uintptr_t* handles, uintptr_t* copies, cl_int* /*error*/) {
  for (cl_uint i = 0; i < count; ++i) copies[i] = handles[i] + 1;
  return static_cast<char*>(commands) + 1;
}

cl_int accept() { return CL_SUCCESS; }

void* address_of(cl_platform_id platform, const char* name) {
  the_platform = platform;
  const std::string_view wanted = name;
  if (wanted == "clMirrorACME") return reinterpret_cast<void*>(mirror);
  if (wanted == "clJotACME") return reinterpret_cast<void*>(jot);
  if (wanted == "clRemapCommandBufferKHR") return reinterpret_cast<void*>(remap);
  if (wanted == "clDiscardACME") return reinterpret_cast<void*>(accept);
  return Wrapper::next().clGetExtensionFunctionAddressForPlatform(platform, name);
}

class Acme : public Wrapper {
 public:
  explicit Acme(Settings& /*settings*/) : Wrapper(Role::part_of_driver) {
    replace(&cl_icd_dispatch::clGetExtensionFunctionAddressForPlatform, address_of);
  }
};

}  // namespace

OCLTST_WRAPPER("acme", Acme);
