#include "kernel_test.hpp"

#include <functional>
#include <numeric>

std::string KernelTest::type_options() {
  return fmt::format("-D HAS_LONG={:d} -D HAS_DOUBLE={:d}", has_feature("__opencl_c_int64"),
                     has_feature("__opencl_c_fp64"));
}

void KernelTest::require_group(const cl::Kernel& launched, const cl::NDRange& local) {
  bool fits = volume(local) <= launched.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device());
  for (size_t d = 0; d < local.dimensions(); ++d) fits = fits && local.get()[d] <= largest_group(launched, d);
  require(fits, "the device cannot run this kernel in such a work-group");
}

size_t KernelTest::volume(const cl::NDRange& range) {
  return std::accumulate(range.get(), range.get() + range.dimensions(), size_t{1}, std::multiplies());
}
