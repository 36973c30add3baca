// The Khronos C++ bindings, less a crash. To learn a platform's version, as every cl::Device does, they make
// three queries and use the answers even if the queries failed, or the version has no dot to stop at.
#pragma once

#include <CL/opencl.h>

#include <stdexcept>
#include <string_view>

namespace cl::detail {

// Throws cl::Error unless `code` is CL_SUCCESS.
inline void require_answer(cl_int code, const char* function);

inline void require_version(std::string_view text) {
  const size_t dot = text.find('.', std::string_view("OpenCL ").size());
  if (text.find('\0', dot) == std::string_view::npos)
    throw std::runtime_error("the driver's CL_PLATFORM_VERSION is malformed");
}

template <auto query>
struct CheckedQuery {
  template <class Handle>
  void operator()(Handle handle, cl_uint name, size_t capacity, void* value, size_t* size) const {
    require_answer(query(handle, name, capacity, value, size), function);
    if (name != CL_PLATFORM_VERSION || (value == nullptr && *size > 0)) return;
    require_version({static_cast<const char*>(value), capacity});
  }
  const char* function;
};

// Only those queries are made by these names without "::". As objects, these hide the functions entirely.
inline constexpr CheckedQuery<::clGetPlatformInfo> clGetPlatformInfo{"clGetPlatformInfo"};
inline constexpr CheckedQuery<::clGetDeviceInfo> clGetDeviceInfo{"clGetDeviceInfo"};
inline constexpr CheckedQuery<::clGetContextInfo> clGetContextInfo{"clGetContextInfo"};

}  // namespace cl::detail

#include <CL/opencl.hpp>

inline void cl::detail::require_answer(cl_int code, const char* function) { errHandler(code, function); }
