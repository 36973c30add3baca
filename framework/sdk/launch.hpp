// What Test::launch() takes.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include <ocltst/sdk/detail/instance.hpp>

#include "opencl.hpp"

namespace ocltst {

// `{.global = {64, 64}, .local = {8, 8}}`
struct Launch {
  cl::NDRange global{};
  cl::NDRange local{};
  cl::NDRange offset{};
  cl::CommandQueue queue{};  // Test::queue() if left out.
  std::vector<cl::Event> after{};
};

namespace detail {

// Notes the caller's line for a function whose last parameters are a pack.
struct KernelAt {
  KernelAt(const cl::Kernel& launched, Where caller = Where::current()) : kernel(launched), where(caller) {}

  const cl::Kernel& kernel;
  Where where;
};

struct Argument {
  template <class T>
  explicit Argument(const T& value) {
    if constexpr (std::is_base_of_v<cl::Memory, T> || std::is_base_of_v<cl::Sampler, T> ||
                  std::is_base_of_v<cl::DeviceCommandQueue, T>) {
      size = sizeof(value());
      data = static_cast<const void*>(&value());
    } else if constexpr (std::is_same_v<T, cl::LocalSpaceArg>) {
      size = value.size_;
    } else if constexpr (std::is_pointer_v<T> && !std::is_same_v<T, cl_mem> &&
                         !std::is_same_v<T, cl_sampler> && !std::is_same_v<T, cl_command_queue>) {
      data = value;
      svm = true;
    } else {
      static_assert(std::is_trivially_copyable_v<T>, "this type cannot be a kernel's argument");
      size = sizeof(T);
      data = static_cast<const void*>(&value);
    }
  }

  size_t size = 0;
  const void* data = nullptr;
  bool svm = false;
};

}  // namespace detail
}  // namespace ocltst
