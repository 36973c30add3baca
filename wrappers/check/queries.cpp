#include "queries.hpp"

#include <algorithm>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::check {

bool takes_plain_value(Word kernel, Word index) {
  const auto ask = [&](cl_kernel_arg_info name, size_t size, void* value) {
    return api::Wrapper::own().clGetKernelArgInfo(reinterpret_cast<cl_kernel>(kernel), index, name, size,
                                                  value, nullptr) == CL_SUCCESS;
  };
  cl_kernel_arg_address_qualifier space = 0;
  char type[256] = {};
  if (!ask(CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space)) return false;
  if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE) return false;
  ask(CL_KERNEL_ARG_TYPE_NAME, sizeof type - 1, type);
  return std::string_view(type) != "sampler_t" && std::string_view(type) != "queue_t";
}

bool has_system_svm(Word context) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  auto* const handle = reinterpret_cast<cl_context>(context);
  size_t size = 0;
  driver.clGetContextInfo(handle, CL_CONTEXT_DEVICES, 0, nullptr, &size);
  std::vector<cl_device_id> devices(size / sizeof(cl_device_id));
  if (driver.clGetContextInfo(handle, CL_CONTEXT_DEVICES, size, devices.data(), nullptr) != CL_SUCCESS)
    return false;
  return std::ranges::any_of(devices, [&](cl_device_id device) {
    cl_device_svm_capabilities offered = 0;
    driver.clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof offered, &offered, nullptr);
    return (offered & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) != 0;
  });
}

}  // namespace ocltst::check
