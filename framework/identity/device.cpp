#include <CL/cl_icd.h>
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <vector>

#include <ocltst/api/icd.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/identity/device.hpp>

namespace ocltst::identity {
namespace {

using api::functions_of;

template <typename Query, typename Handle>
std::string text_of(Query query, Handle handle, cl_uint name) {
  std::string text(size_t{1} << 14, '\0');
  if (query == nullptr || query(handle, name, text.size() - 1, text.data(), nullptr) != CL_SUCCESS) return "";
  return text.substr(0, text.find('\0'));
}

std::string marks_of(cl_device_id device) {
  const auto query = functions_of(device).clGetDeviceInfo;
  std::string uuid(CL_UUID_SIZE_KHR, '\0');
  if (base::has_word(text_of(query, device, CL_DEVICE_EXTENSIONS), "cl_khr_device_uuid"))
    query(device, CL_DEVICE_UUID_KHR, uuid.size(), uuid.data(), nullptr);
  return fmt::format("{}\n{}\n{}", text_of(query, device, CL_DEVICE_NAME),
                     text_of(query, device, CL_DRIVER_VERSION), uuid);
}

std::vector<cl_device_id> all_devices_of(cl_platform_id platform) {
  constexpr cl_uint more_than_any_machine_has = 4096;
  const auto list = functions_of(platform).clGetDeviceIDs;
  cl_uint count = 0;
  if (list == nullptr || list(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<cl_device_id> devices(std::min(count, more_than_any_machine_has));
  list(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
  std::erase(devices, nullptr);
  return devices;
}

}  // namespace

Library driver_of(cl_platform_id platform) {
  return library_at(reinterpret_cast<const void*>(functions_of(platform).clGetPlatformInfo));
}

uint64_t key_of(cl_platform_id platform) {
  const Library driver = driver_of(platform);
  std::error_code gone;
  const std::string build =
      driver.build_id.empty() ? std::to_string(last_write_time(driver.path, gone).time_since_epoch().count())
                              : driver.build_id;
  return std::hash<std::string>()(
      build + "\n" + text_of(functions_of(platform).clGetPlatformInfo, platform, CL_PLATFORM_NAME));
}

uint64_t key_of(cl_platform_id platform, cl_device_id device) {
  const std::string marks = marks_of(device);
  auto twins = all_devices_of(platform);
  std::erase_if(twins, [&](cl_device_id other) { return other != device && marks_of(other) != marks; });
  return std::hash<std::string>()(fmt::format("{}\n{}\n{} of {}", key_of(platform), marks,
                                              std::ranges::find(twins, device) - twins.begin(),
                                              twins.size()));
}

}  // namespace ocltst::identity
