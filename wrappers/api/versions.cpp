#include "versions.hpp"

#include <algorithm>

namespace ocltst::api {

std::optional<cl_version> listed_version(std::string_view extension, cl_platform_id platform,
                                         const cl_icd_dispatch& driver) {
  cl_uint count = 0;
  if (driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS)
    return std::nullopt;
  std::vector<cl_device_id> devices(count);
  driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
  for (cl_device_id device : devices) {
    size_t size = 0;
    if (driver.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, 0, nullptr, &size) != CL_SUCCESS)
      continue;
    std::vector<cl_name_version> listed(size / sizeof(cl_name_version));
    driver.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, listed.size() * sizeof listed[0],
                           listed.data(), nullptr);
    for (const cl_name_version& entry : listed) {
      if (std::string_view(entry.name, std::ranges::find(entry.name, '\0')) == extension)
        return entry.version;
    }
  }
  return std::nullopt;
}

std::vector<const Function*> versions_of(const Function& function) {
  std::vector<const Function*> versions;
  for (const Function& row : functions()) {
    if (row.name == function.name && (versions.empty() || row.effects.before != 0)) versions.push_back(&row);
  }
  return versions;
}

const Function& version_for(const Function& function, cl_platform_id platform,
                            const cl_icd_dispatch& driver) {
  const auto versions = versions_of(function);
  const Function* chosen = versions.front();
  for (const Function* row : versions) {
    const uint32_t before = row->effects.before;
    const bool is_closer = before != 0 && (chosen->effects.before == 0 || before < chosen->effects.before);
    if (is_closer && listed_version(row->effects.extension, platform, driver).value_or(before) < before)
      chosen = row;
  }
  return *chosen;
}

}  // namespace ocltst::api
