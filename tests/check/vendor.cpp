// A part of the driver with what PoCL lacks: a vendor's functions, default device queues, and a link that
// fails and still gives a program.
#include <ocltst/api/wrapper.hpp>

namespace {

using namespace ocltst::api;

cl_int create_fences(cl_context /*context*/, size_t capacity, uintptr_t* fences, size_t* count) {
  for (size_t i = 0; i < std::min<size_t>(capacity, 2); ++i) fences[i] = i + 1;
  if (count) *count = 2;
  return CL_SUCCESS;
}

cl_int accept() { return CL_SUCCESS; }

// As an allocator may, it gives out an address that the program has seen before.
cl_mem recycle(cl_mem former) { return former; }

void* address_of(cl_platform_id /*platform*/, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "clCreateFencesACME") return reinterpret_cast<void*>(create_fences);
  return wanted == "clRecycleACME" ? reinterpret_cast<void*>(recycle) : reinterpret_cast<void*>(accept);
}

cl_command_queue default_queue(cl_context context, cl_device_id device, const cl_queue_properties* /*list*/,
                               cl_int* error) {
  static cl_command_queue queue;
  if (!queue) return queue = Wrapper::next().clCreateCommandQueue(context, device, 0, error);
  Wrapper::next().clRetainCommandQueue(queue);
  return queue;
}

cl_program failed_link(cl_context context, cl_uint /*count*/, const cl_device_id* /*devices*/,
                       const char* /*options*/, cl_uint /*input_count*/, const cl_program* /*inputs*/,
                       void(CL_CALLBACK* notify)(cl_program, void*), void* data, cl_int* error) {
  const char* source = "broken";
  cl_program program = Wrapper::next().clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  if (notify) notify(program, data);
  *error = CL_LINK_PROGRAM_FAILURE;
  return program;
}

class Vendor : public Wrapper {
 public:
  explicit Vendor(Settings& /*settings*/) : Wrapper(Role::part_of_driver) {
    replace(&cl_icd_dispatch::clGetExtensionFunctionAddressForPlatform, address_of);
    replace(&cl_icd_dispatch::clCreateCommandQueueWithProperties, default_queue);
    replace(&cl_icd_dispatch::clLinkProgram, failed_link);
    // PoCL 3 frees a sub-device that a context still has.
    replace(&cl_icd_dispatch::clReleaseDevice, [](cl_device_id) { return CL_SUCCESS; });
  }
};

}  // namespace

OCLTST_WRAPPER("check_vendor", Vendor);
