// The conditions of a launch, which hold whether it is enqueued or recorded.
#pragma once

#include "conditions.hpp"

namespace ocltst::errors {

inline constexpr Conditions kKernel{
    {"null_kernel", "the kernel is not valid", {CL_INVALID_KERNEL}, WITH(a.kernel = nullptr)}};

// Every dimension is within its limit, but not their product.
inline void group_above_limit(Arguments& a, Objects& t) {
  const auto limits = t.device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  const size_t most = t.limit(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  a.dimensions = 2;
  a.global[0] = a.local[0] = 2;
  a.global[1] = a.local[1] = most / 2 + 1;
  t.require(a.local[0] <= limits.at(0) && a.local[1] <= limits.at(1), "the limit of a dimension comes first");
}

inline void item_above_limit(Arguments& a, Objects& t) {
  a.dimensions = 3;
  a.global[2] = a.local[2] = t.device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(2) + 1;
}

inline void too_many_dimensions(Arguments& a, Objects& t) {
  a.dimensions = t.limit<cl_uint>(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) + 1;
  t.require(a.dimensions <= a.global.values.size(), "the device has more dimensions than this test");
}

inline void require_before_2_1(Objects& t) { t.require(!t.has_version(2, 1), "OpenCL 2.1 allows it"); }

// The program is OpenCL C 1.x, whose work-groups are uniform.
inline constexpr Conditions kRange{
    {"no_dimensions",
     "work_dim is 0 or above the device's limit",
     {CL_INVALID_WORK_DIMENSION},
     WITH(a.dimensions = 0)},
    {"too_many_dimensions",
     "work_dim is 0 or above the device's limit",
     {CL_INVALID_WORK_DIMENSION},
     too_many_dimensions},
    {"offset_wraps",
     "a global offset plus its global size is past what a size_t holds",
     {CL_INVALID_GLOBAL_OFFSET},
     WITH(a.global_offset[0] = SIZE_MAX - 1)},
    {"null_global_size",
     "the global size is NULL or 0, before OpenCL 2.1",
     {CL_INVALID_GLOBAL_WORK_SIZE},
     WITH(require_before_2_1(t); a.global.pointer = nullptr)},
    {"global_size_zero",
     "the global size is NULL or 0, before OpenCL 2.1",
     {CL_INVALID_GLOBAL_WORK_SIZE},
     WITH(require_before_2_1(t); a.global[0] = 0)},
    {"local_size_zero",
     "a local size is 0",
     {CL_INVALID_WORK_GROUP_SIZE},
     WITH(t.require_version(3, 1); a.local[0] = 0)},
    {"not_uniform",
     "work-groups must be uniform and the local size does not divide the global one",
     {CL_INVALID_WORK_GROUP_SIZE},
     WITH(a.local[0] = 3)},
    {"group_above_limit",
     "the work-group has more items than the device allows",
     {CL_INVALID_WORK_GROUP_SIZE},
     group_above_limit},
    {"item_above_limit",
     "a local size is above the device's limit for its dimension",
     {CL_INVALID_WORK_ITEM_SIZE, CL_INVALID_WORK_GROUP_SIZE},
     item_above_limit}};

}  // namespace ocltst::errors
