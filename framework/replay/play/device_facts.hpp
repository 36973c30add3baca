// What the device of a replay says about itself. A query that it refuses gives zeros, or nothing.
#pragma once

#include <CL/cl_icd.h>

#include <algorithm>
#include <string>
#include <vector>

#include <ocltst/base/version.hpp>

namespace ocltst::replay {

// For the replay's own questions, which would otherwise get into a capture of it, and so into a reproducer.
const cl_icd_dispatch& own_calls();

// `query` is given the arguments, and then the three that every info query ends with.
template <typename Item, typename Query, typename... Arguments>
std::vector<Item> list_from(Query query, Arguments... arguments) {
  size_t size = 0;
  if (query(arguments..., 0, nullptr, &size) != CL_SUCCESS) return {};
  std::vector<Item> items(size / sizeof(Item) + 1);
  if (query(arguments..., size, items.data(), nullptr) != CL_SUCCESS) return {};
  items.pop_back();
  return items;
}

template <typename Query, typename... Arguments>
std::string text_from(Query query, Arguments... arguments) {
  const std::vector<char> letters = list_from<char>(query, arguments...);
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

// Of any width.
template <typename Query, typename... Arguments>
uint64_t number_from(Query query, Arguments... arguments) {
  uint64_t number = 0;
  return query(arguments..., sizeof number, &number, nullptr) == CL_SUCCESS ? number : 0;
}

struct DeviceFacts {
  cl_device_id id;

  uint64_t number(cl_device_info name) const { return number_from(own_calls().clGetDeviceInfo, id, name); }
  std::string text(cl_device_info name) const { return text_from(own_calls().clGetDeviceInfo, id, name); }
  template <typename Item>
  std::vector<Item> list(cl_device_info name) const {
    return list_from<Item>(own_calls().clGetDeviceInfo, id, name);
  }

  // Such as "1.2", from an answer such as "OpenCL C 1.2 PoCL".
  std::string version(cl_device_info name) const {
    const auto stated =
        base::version_after(name == CL_DEVICE_OPENCL_C_VERSION ? "OpenCL C " : "OpenCL ", text(name));
    return stated ? stated->text() : "";
  }
};

}  // namespace ocltst::replay
