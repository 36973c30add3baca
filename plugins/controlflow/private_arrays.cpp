#include <ocltst/sdk/test.hpp>

namespace controlflow {
namespace {

class PrivateArray : public ocltst::Test {
  enum class Group { kSmall, kLargest, kDriversChoice };
  Axis<cl_uint> words{this, "words", {19U}};
  Axis<Group> group{this, "group", {{"largest", Group::kLargest}}};
  Block large{
      this, words.with({1500U}),
      group.with({{"small", Group::kSmall}, {"largest", Group::kLargest}, {"any", Group::kDriversChoice}})};

  void run() override {
    const cl::Kernel keep = kernel("private_array.cl", fmt::format("keep_{}", *words));
    const size_t items = std::min<size_t>(largest_group(keep), *group == Group::kSmall ? 6 : SIZE_MAX);
    const auto in = random_values<cl_uint>(4 * items);
    const auto out = poisoned_buffer<cl_uint>(in.size());
    const auto seeds = buffer_from(in);
    set_arguments(keep, out, seeds);

    const cl::NDRange local = *group == Group::kDriversChoice ? cl::NullRange : cl::NDRange(items);
    const cl_int code =
        ocltst::error_of([&] { queue().enqueueNDRangeKernel(keep, cl::NullRange, in.size(), local); });
    require(code != CL_OUT_OF_RESOURCES && code != CL_MEM_OBJECT_ALLOCATION_FAILURE,
            "the device lacks the private memory");
    check(code, "clEnqueueNDRangeKernel");

    auto expected = in;
    for (cl_uint& value : expected) {
      const cl_uint seed = value;
      for (int hop = 0; hop < 4; ++hop) {
        const cl_uint i = (value >> 8) % *words;
        value += seed * (2 * i + 1) + i;
      }
    }
    expect_equal(read(out), expected);
  }
};
OCLTST_TEST(
    PrivateArray,
    .rule =
        "OpenCL C, section 6.7.4: each work-item has its own private array, also across a barrier. A driver "
        "that lacks the memory for a whole group may refuse the launch, but must not run it regardless.");

}  // namespace
}  // namespace controlflow
