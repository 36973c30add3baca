// Sub-tests that each build and launch a small kernel: the same one, or one of their own.
#include <ocltst/sdk/test.hpp>

#include "small_kernel.hpp"

namespace {

template <bool IsOwn>
class SmallKernel : public ocltst::Test {
  ocltst::Axis<int> n{this, "n", ocltst::range(0, int{small_kernel_subtests})};

  void run() override {
    const cl_uint factor = IsOwn ? *n + 2 : 1;
    const auto out = poisoned_buffer<cl_uint>(small_kernel_items);
    launch(kernel(program_from_source(small_kernel(factor)), "scale"), small_kernel_items, out);

    std::vector<cl_uint> expected(small_kernel_items);
    for (cl_uint index = 0; index < small_kernel_items; ++index) expected[index] = index * factor;
    expect_equal(read(out), expected);
  }
};
using SameKernel = SmallKernel<false>;
using OwnKernel = SmallKernel<true>;
OCLTST_TEST(SameKernel);
OCLTST_TEST(OwnKernel);

}  // namespace
