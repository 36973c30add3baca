// Info queries whose answers are changed.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::override {

// What the call asks, if it is a query of that group of constants.
std::optional<int64_t> question_of(const api::Call& call, std::string_view group);

// All that the rest of the chain answers. If that fails, so has the call.
std::optional<std::string> whole_answer(api::Call& call);

// Completes the call as a driver does, but leaves the answer's bytes to the caller. Null if none are wanted.
void* room_for_answer(api::Call& call, size_t size);
void give_answer(api::Call& call, std::string_view bytes);

template <typename Element>
std::vector<Element> elements_of(std::string_view bytes) {
  std::vector<Element> elements(bytes.size() / sizeof(Element));
  if (!elements.empty())
    bytes.copy(reinterpret_cast<char*>(elements.data()), elements.size() * sizeof(Element));
  return elements;
}

template <typename Element>
std::string_view bytes_of(const std::vector<Element>& elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

// A query of our own, such as own_answer(own().clGetDeviceInfo, device, key). Empty if it fails.
template <typename Object>
std::string own_answer(cl_int (*ask)(Object, cl_uint, size_t, void*, size_t*), Object object, cl_uint key) {
  size_t size = 0;
  if (ask(object, key, 0, nullptr, &size) != CL_SUCCESS || size == 0) return "";
  std::string bytes(size, '\0');
  return ask(object, key, size, bytes.data(), nullptr) == CL_SUCCESS ? bytes : "";
}

}  // namespace ocltst::override
