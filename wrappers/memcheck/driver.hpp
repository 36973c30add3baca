// The calls that memcheck makes for itself.
#pragma once

#include <fmt/format.h>

#include <memory>
#include <stdexcept>

#include <ocltst/api/names.hpp>
#include <ocltst/api/wrapper.hpp>

namespace ocltst::memcheck {

inline const cl_icd_dispatch& driver() { return api::Wrapper::own(); }

// Why a launch cannot be checked, as the end of a sentence.
struct Obstacle : std::runtime_error {
  using runtime_error::runtime_error;
};

inline void require(cl_int status, std::string_view what) {
  if (status != CL_SUCCESS) throw Obstacle(fmt::format("{} failed with {}", what, api::error_name(status)));
}

template <typename Handle, auto release>
struct Releaser {
  void operator()(Handle* handle) const { (driver().*release)(handle); }
};
template <typename Handle, auto release>
using Owned = std::unique_ptr<Handle, Releaser<Handle, release>>;

using OwnedEvent = Owned<_cl_event, &cl_icd_dispatch::clReleaseEvent>;
using OwnedKernel = Owned<_cl_kernel, &cl_icd_dispatch::clReleaseKernel>;
using OwnedMemory = Owned<_cl_mem, &cl_icd_dispatch::clReleaseMemObject>;
using OwnedProgram = Owned<_cl_program, &cl_icd_dispatch::clReleaseProgram>;
using OwnedQueue = Owned<_cl_command_queue, &cl_icd_dispatch::clReleaseCommandQueue>;

// Zero if the driver does not tell.
template <typename Answer, typename Query, typename... Subject>
Answer ask(Query query, Subject... subject) {
  Answer answer{};
  return query(subject..., sizeof answer, &answer, nullptr) == CL_SUCCESS ? answer : Answer{};
}

// Empty if the driver does not tell.
template <typename Query, typename... Subject>
std::string ask_text(Query query, Subject... subject) {
  size_t size = 0;
  if (query(subject..., 0, nullptr, &size) != CL_SUCCESS) return "";
  std::string text(size, '\0');
  if (query(subject..., size, text.data(), nullptr) != CL_SUCCESS) return "";
  return text.substr(0, text.find('\0'));
}

}  // namespace ocltst::memcheck
