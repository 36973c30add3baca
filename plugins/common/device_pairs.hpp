// Two devices for one context. Each function skips the sub-test if there are none.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <ocltst/sdk/requirements.hpp>

namespace clc {

// The sub-test holds the first reference to each.
inline std::vector<cl::Device> sub_devices(ocltst::Requirements& test, const cl::Device& parent,
                                           const std::vector<cl_device_partition_property>& how,
                                           cl_uint count) {
  std::vector<cl_device_id> handles(count);
  test.check(clCreateSubDevices(parent(), how.data(), count, handles.data(), nullptr), "clCreateSubDevices");
  // A cl::Device makes queries before it owns its handle, and those may fail.
  for (cl_device_id handle : handles) test.hold(std::shared_ptr<_cl_device_id>(handle, clReleaseDevice));
  std::vector<cl::Device> parts(count);
  std::ranges::transform(handles, parts.begin(),
                         [](cl_device_id handle) { return cl::Device(handle, true); });
  return parts;
}

inline bool can_partition(const cl::Device& device, cl_device_partition_property scheme) {
  return std::ranges::count(device.getInfo<CL_DEVICE_PARTITION_PROPERTIES>(), scheme) > 0 &&
         device.getInfo<CL_DEVICE_PARTITION_MAX_SUB_DEVICES>() >= 2;
}

inline void require_partition_by_counts(ocltst::Requirements& test) {
  test.require_version(1, 2);
  test.require(can_partition(test.device(), CL_DEVICE_PARTITION_BY_COUNTS),
               "the device cannot be partitioned by counts");
}

inline std::vector<cl::Device> two_sub_devices(ocltst::Requirements& test) {
  require_partition_by_counts(test);
  return sub_devices(test, test.device(),
                     {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0}, 2);
}

inline std::vector<cl::Device> two_root_devices(ocltst::Requirements& test) {
  const cl::Device& first = test.device();
  std::vector<cl::Device> all;
  test.platform().getDevices(first.getInfo<CL_DEVICE_TYPE>() & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT}, &all);
  const auto other = std::ranges::find_if(all, [&](const cl::Device& one) { return one() != first(); });
  test.require(other != all.end(), "the platform has no second device of this type");
  return {first, *other};
}

}  // namespace clc
