// The sizes of a launch.
#pragma once

#include <functional>
#include <numeric>

#include <ocltst/sdk/test.hpp>

namespace clc {

inline size_t volume(const cl::NDRange& range) {
  return std::accumulate(range.get(), range.get() + range.dimensions(), size_t{1}, std::multiplies());
}

inline void require_group(ocltst::Test& test, const cl::Kernel& launched, const cl::NDRange& local) {
  bool fits = volume(local) <= launched.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(test.device());
  for (size_t d = 0; d < local.dimensions(); ++d)
    fits = fits && local.get()[d] <= test.largest_group(launched, d);
  test.require(fits, "the device cannot run this kernel in such a work-group");
}

}  // namespace clc
