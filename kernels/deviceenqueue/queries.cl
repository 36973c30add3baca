#include "parent.h"

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// What follows the block's parameters are the last arguments of enqueue_kernel.
#define SIZES(name, parameters, ...)                                                      \
  kernel void name(OUTPUTS, uint most_along_x) {                                          \
    void (^child)(parameters) = ^(parameters) {                                           \
      if (get_global_id(0) == get_global_size(0) - 1) out[2] = get_local_size(0);         \
    };                                                                                    \
    out[0] = get_kernel_work_group_size(child);                                           \
    out[1] = get_kernel_preferred_work_group_size_multiple(child);                        \
    const uint group = min(out[0], most_along_x);                                         \
    TRY(enqueue_kernel(AT_ONCE, ndrange_1D(2 * group, group), __VA_ARGS__));              \
  }

#define SUB_GROUP_SIZES(name, parameters, ...)                          \
  kernel void name(OUTPUTS, uint group) {                               \
    void (^child)(parameters) = ^(parameters) {                         \
      if (get_global_id(0) != 0) return;                                \
      out[2] = get_num_sub_groups();                                    \
      out[3] = get_max_sub_group_size();                                \
    };                                                                  \
    const ndrange_t range = ndrange_1D(3 * group, group);               \
    out[0] = get_kernel_sub_group_count_for_ndrange(range, child);      \
    out[1] = get_kernel_max_sub_group_size_for_ndrange(range, child);   \
    TRY(enqueue_kernel(AT_ONCE, range, __VA_ARGS__));                   \
  }

#if ALL || WANT_sizes_plain
SIZES(sizes_plain, void, child)
#endif

#if ALL || WANT_sizes_with_local
SIZES(sizes_with_local, local void* memory, child, 64u)
#endif

#if WANT_sub_groups_plain
SUB_GROUP_SIZES(sub_groups_plain, void, child)
#endif

#if WANT_sub_groups_with_local
SUB_GROUP_SIZES(sub_groups_with_local, local void* memory, child, 64u)
#endif
