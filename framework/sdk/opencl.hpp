// The Khronos C++ bindings, less a crash. To learn a platform's version, as every cl::Device does, they make
// three queries and use the answers even if the queries failed.
#pragma once

#include <CL/opencl.h>

namespace cl::detail {

// Throws cl::Error unless `code` is CL_SUCCESS.
inline void require_answer(cl_int code, const char* function);

template <auto query>
struct CheckedQuery {
  template <class Handle>
  void operator()(Handle handle, cl_uint name, size_t capacity, void* value, size_t* size) const {
    require_answer(query(handle, name, capacity, value, size), function);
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
