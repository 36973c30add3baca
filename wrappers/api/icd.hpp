// How an object leads to its driver's functions, under cl_khr_icd.
#pragma once

#include <CL/cl_icd.h>

#include <cstdint>

namespace ocltst::api {

// The start of every object. Only under version 2 does it have the second member.
struct IcdObject {
  const cl_icd_dispatch* drivers_table;
  const cl_icd_dispatch* loaders_table;
};

// Under version 2 the loader asks for each function by name, and the driver's table may hold only this tag.
inline bool is_of_icd_2(const void* object) {
  constexpr intptr_t tag = 0x4F50454E434C3331;  // "OPENCL31"
  return reinterpret_cast<intptr_t>(static_cast<const IcdObject*>(object)->drivers_table->clGetPlatformIDs) ==
         tag;
}

// A loader that knows only version 1 sets no table, and uses the driver's.
inline const cl_icd_dispatch& functions_of(const void* object) {
  const auto* start = static_cast<const IcdObject*>(object);
  return is_of_icd_2(object) && start->loaders_table ? *start->loaders_table : *start->drivers_table;
}

}  // namespace ocltst::api
