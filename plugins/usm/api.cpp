#include "api.hpp"

#include <ocltst/hostapi/answers.hpp>

namespace ocltst::usm {

bool Api::has_version(int minor) {
  return hostapi::extension_version(test_, kUsm) >= cl_version(CL_MAKE_VERSION(1, minor, 0));
}

cl_bitfield Api::capabilities(const Kind& kind) {
  return hostapi::device_answer<cl_bitfield>(test_, kind.capabilities);
}

void Api::require(const Kind& kind, cl_bitfield capability) {
  test_.require_extension(kUsm);
  test_.require(kind.capabilities == 0 || (capabilities(kind) & capability) != 0,
                fmt::format("the device lacks the capability {:#x} for {} memory", capability, kind.label));
}

size_t Api::largest_type() {
  return test_.has_type(element_type<cl_long>) ? sizeof(cl_long16) : sizeof(cl_int16);
}

uint8_t* Api::allocate(const Kind& kind, size_t size, cl_uint alignment, const Properties& properties,
                       Where where) {
  require(kind);
  if (!kind.is_allocated())
    return reinterpret_cast<uint8_t*>(test_.hold(poisoned<cl_long16>(size / sizeof(cl_long16) + 1)).data());

  const bool on_host = kind.type == CL_MEM_TYPE_HOST_INTEL;
  auto& with_device = kind.type == CL_MEM_TYPE_DEVICE_INTEL ? device_alloc : shared_alloc;
  const char* const name = on_host ? host_alloc.name() : with_device.name();
  const auto* const list = properties.empty() ? nullptr : properties.data();
  void* const made = test_.check_created(
      [&](cl_int* code) {
        cl_context context = test_.context()();
        if (on_host) return host_alloc(context, list, size, alignment, code);
        return with_device(context, kind.has_device ? test_.host().device : nullptr, list, size, alignment,
                           code);
      },
      name, where);
  if (made == nullptr) test_.fail(fmt::format("{} succeeded, and returned NULL", name), where);
  return static_cast<uint8_t*>(own(made));
}

void* Api::own(void* allocation) {
  if (allocation == nullptr) return nullptr;
  owners_[allocation] = &test_.hold(Owner(allocation, [context = test_.context(), function = free.address()](
                                                          void* owned) { function(context(), owned); }));
  return allocation;
}

void* Api::disown(void* allocation) { return owners_.at(allocation)->release(); }

cl::Buffer Api::addressed_buffer(size_t size, cl_mem_flags flags, void* host) {
  test_.require_extension(kDeviceAddresses);
  const cl_mem_properties properties[] = {kPrivateAddress, CL_TRUE, 0};
  return cl::Buffer(
      test_.OCLTST_CREATE(clCreateBufferWithProperties, test_.context()(), properties, flags, size, host));
}

DeviceAddress Api::address_of(const cl::Buffer& buffer) {
  const char* const name = "CL_MEM_DEVICE_ADDRESS_EXT";
  const Bytes answer =
      hostapi::answer_to(test_, name, std::bind_front(clGetMemObjectInfo, buffer(), kAddressOfBuffer));
  test_.expect_equal(answer.size(), sizeof(DeviceAddress),
                     fmt::format("the size of {} for one device", name));
  DeviceAddress address = 0;
  std::memcpy(&address, answer.data(), sizeof(address));
  return address;
}

}  // namespace ocltst::usm
