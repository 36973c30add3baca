#include "queries.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include <ocltst/api/names.hpp>
#include <ocltst/api/wrapper.hpp>
#include <ocltst/common/queries.hpp>

namespace ocltst::check {
namespace {

// Whether any of the sets of flags that the device answers with has one of these bits.
bool offers(cl_device_id device, cl_device_info question, cl_bitfield bits) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  size_t size = 0;
  if (driver.clGetDeviceInfo(device, question, 0, nullptr, &size) != CL_SUCCESS) return false;
  std::vector<cl_bitfield> sets(size / sizeof(cl_bitfield));
  driver.clGetDeviceInfo(device, question, sets.size() * sizeof(cl_bitfield), sets.data(), nullptr);
  return std::ranges::any_of(sets, [&](cl_bitfield set) { return (set & bits) != 0; });
}

}  // namespace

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
  const auto devices = common::devices_of(reinterpret_cast<cl_context>(context), api::Wrapper::own());
  static const auto usm =
      api::constant_value("device_info", "DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL").value();
  static const auto kinds = api::constant_value("device_info", "DEVICE_SVM_TYPE_CAPABILITIES_KHR").value();
  static const auto system_kind =
      api::constant_value("svm_capabilities_khr", "SVM_CAPABILITY_SYSTEM_ALLOCATED_KHR").value();
  return std::ranges::any_of(devices, [&](cl_device_id device) {
    return offers(device, CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) ||
           offers(device, usm, ~cl_bitfield{0}) || offers(device, kinds, system_kind);
  });
}

bool is_host_address(Word address) {
  const Word page = address - address % getpagesize();
  unsigned char is_resident = 0;
  return mincore(reinterpret_cast<void*>(page), 1, &is_resident) == 0 || errno != ENOMEM;
}

}  // namespace ocltst::check
