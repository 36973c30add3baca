#include "layer.hpp"

#include <vector>

namespace modern {
namespace {

constexpr cl_name_version extensions[] = {
    {CL_MAKE_VERSION(0, 9, 8), "cl_khr_command_buffer"},
    {CL_MAKE_VERSION(0, 9, 5), "cl_khr_command_buffer_mutable_dispatch"},
    {CL_MAKE_VERSION(1, 1, 0), "cl_intel_unified_shared_memory"},
    {CL_MAKE_VERSION(0, 9, 0), "cl_khr_unified_svm"},
    {CL_MAKE_VERSION(1, 0, 2), "cl_ext_buffer_device_address"},
    {CL_MAKE_VERSION(1, 0, 0), "cl_khr_semaphore"},
    {CL_MAKE_VERSION(1, 0, 1), "cl_khr_external_memory"},
    {CL_MAKE_VERSION(1, 0, 0), "cl_khr_external_memory_opaque_fd"},
};

cl_int get_device_info(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
  if (name == constant("device_info", "DEVICE_SVM_TYPE_CAPABILITIES_KHR")) {
    const cl_bitfield for_device =
        constant("svm_capabilities_khr", "SVM_CAPABILITY_DEVICE_READ_KHR|SVM_CAPABILITY_DEVICE_WRITE_KHR");
    const cl_bitfield kinds[] = {
        for_device, for_device | constant("svm_capabilities_khr",
                                          "SVM_CAPABILITY_HOST_READ_KHR|SVM_CAPABILITY_HOST_WRITE_KHR")};
    return answer(kinds, sizeof kinds, room, value, size);
  }
  if (name == CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR) {
    const cl_bitfield fields = CL_MUTABLE_DISPATCH_ARGUMENTS_KHR | CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR;
    return answer(&fields, sizeof fields, room, value, size);
  }
  if (name != CL_DEVICE_EXTENSIONS && name != CL_DEVICE_EXTENSIONS_WITH_VERSION)
    return driver().clGetDeviceInfo(device, name, room, value, size);
  size_t length = 0;
  if (const cl_int error = driver().clGetDeviceInfo(device, name, 0, nullptr, &length)) return error;
  std::string all(length, '\0');
  driver().clGetDeviceInfo(device, name, length, all.data(), nullptr);
  for (const cl_name_version& extension : extensions) {
    all.insert(0, name == CL_DEVICE_EXTENSIONS
                      ? std::string(extension.name) + ' '
                      : std::string(reinterpret_cast<const char*>(&extension), sizeof extension));
  }
  return answer(all.data(), all.size(), room, value, size);
}

class Modern : public ocltst::api::Wrapper {
 public:
  explicit Modern(ocltst::api::Settings& /*settings*/) : Wrapper(Role::part_of_driver) {
    add_command_buffers(functions_);
    add_memory(functions_);
    add_semaphores(functions_);
    replace<&Modern::address_of>(&cl_icd_dispatch::clGetExtensionFunctionAddressForPlatform);
    replace(&cl_icd_dispatch::clGetDeviceInfo, get_device_info);
    replace(&cl_icd_dispatch::clCreateBufferWithProperties, create_buffer);
    replace(&cl_icd_dispatch::clGetMemObjectInfo, get_memory_info);
    replace(&cl_icd_dispatch::clSetKernelExecInfo, set_kernel_info);
  }

 private:
  void* address_of(cl_platform_id platform, const char* name) {
    const auto found = functions_.find(name);
    if (found != functions_.end()) return found->second;
    // The driver's own would be given this layer's command buffers.
    if (std::strstr(name, "Command") && !std::strstr(name, "CommandQueue")) return nullptr;
    return next().clGetExtensionFunctionAddressForPlatform(platform, name);
  }

  Functions functions_;
};

}  // namespace
}  // namespace modern

OCLTST_WRAPPER("modern", modern::Modern);
