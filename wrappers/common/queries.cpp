#include "queries.hpp"

namespace ocltst::common {

std::vector<cl_device_id> devices_of(cl_context context, const cl_icd_dispatch& driver) {
  size_t size = 0;
  if (driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, nullptr, &size) != CL_SUCCESS) return {};
  std::vector<cl_device_id> devices(size / sizeof(cl_device_id));
  if (driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices.data(), nullptr) != CL_SUCCESS)
    return {};
  return devices;
}

void* extension_function(cl_device_id device, const char* name, const cl_icd_dispatch& driver) {
  cl_platform_id platform = nullptr;
  driver.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
  return driver.clGetExtensionFunctionAddressForPlatform(platform, name);
}

bool tells_of_completion(const api::Call& call) {
  const auto& parameters = call.function.parameters;
  return call.blocks() || (call.function.does(api::Effect::queries) && !parameters.empty() &&
                           parameters[0].type == api::Type::event);
}

bool asks_for_reference_count(const api::Call& call) {
  constexpr api::Word counts[] = {CL_DEVICE_REFERENCE_COUNT, CL_CONTEXT_REFERENCE_COUNT,
                                  CL_QUEUE_REFERENCE_COUNT, CL_MEM_REFERENCE_COUNT, CL_EVENT_REFERENCE_COUNT};
  return call.function.does(api::Effect::queries) &&
         std::ranges::count(counts, call.argument(api::Part::question)) > 0;
}

}  // namespace ocltst::common
