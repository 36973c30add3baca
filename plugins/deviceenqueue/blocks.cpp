// What a block that is enqueued can be, and what it can take with it.
#include "enqueue_test.hpp"

namespace ocltst::deviceenqueue {
namespace {

class BlockForms : public EnqueueTest {
  Axis<std::string> form{
      this,
      "form",
      {"literal", "variable", "at_program_scope", "calls_kernel", "calls_block", "from_function", "in_loop",
       "changed_later", "scalars", "vectors", "structure", "queue_argument", "queue_in_block"}};

  void run() override {
    constexpr cl_uint kItems = 24;
    const cl_uint seed = rng().between(1, 1 << 20);
    Words expected = poisoned<cl_uint>(kItems + 1);
    for (cl_uint i = 0; i < kItems; ++i) expected[i] = seed + 3 * i;
    expect_equal(run_parent(parent_kernel("blocks.cl", *form), {.global = 1}, expected.size(), kItems, seed,
                            default_queue()),
                 expected, "each work-item's seed + 3 * id");
  }
};
OCLTST_TEST(BlockForms, .timeout = kMayHang,
            .rule =
                "OpenCL C, sections 6.14 and 6.15.19.1: an enqueued block runs for each of its work-items, "
                "with the values that its variables had when it was defined.");

class ImageInBlock : public EnqueueTest {
  void run() override {
    const Words texels = random_values<cl_uint>(16 * 4);
    const Image image =
        poisoned_image({CL_RGBA, CL_UNSIGNED_INT32}, {CL_MEM_OBJECT_IMAGE2D, 16, 1}, CL_MEM_READ_ONLY);
    write_image(image, texels);
    const cl::Sampler sampler(context(), CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
    expect_equal(
        run_parent(parent_kernel("blocks.cl", "with_image"), {.global = 1}, texels.size(), image, sampler),
        texels, "the texels that the child read");
  }
};
OCLTST_TEST(ImageInBlock, .timeout = kMayHang,
            .rule = "OpenCL C, section 6.15.19.1: an enqueued block may use its parent's image and sampler.");

class PipeInBlock : public EnqueueTest {
  void run() override {
    require_feature("__opencl_c_pipes");
    const Words words = random_values<cl_uint>(20);
    const cl::Pipe pipe(context(), sizeof(cl_uint), words.size());
    const auto count = cl_uint(words.size());
    run_parent(parent_kernel("blocks.cl", "child_writes_pipe"), {.global = 1}, 1, pipe, count,
               buffer_from(words));
    expect_equal(
        run_parent(parent_kernel("blocks.cl", "child_reads_pipe"), {.global = 1}, count, pipe, count), words,
        "the packets that one child wrote and another read");
  }
};
OCLTST_TEST(PipeInBlock, .timeout = kMayHang,
            .rule = "OpenCL C, section 6.15.18: a kernel's children may use its pipes.");

class LocalArguments : public EnqueueTest {
  Axis<std::string> form{this, "form", {"one_local", "three_locals", "locals_and_events", "typed_locals"}};

  void run() override {
    constexpr cl_uint kGroup = 8;
    if (*form == "typed_locals") require_extension("cl_khr_device_enqueue_local_arg_types");
    Words expected(4 * kGroup);
    for (cl_uint i = 0; i < expected.size(); ++i) {
      const cl_uint mirror = i / kGroup * kGroup + kGroup - 1 - i % kGroup;
      expected[i] = mirror * (*form == "one_local" ? 1 : 1 + 100 + 10000);
    }
    expect_equal(run_parent(parent_kernel("locals.cl", *form), {.global = 1}, expected.size(),
                            cl_uint(expected.size()), kGroup),
                 expected, "what each work-item found at its mirror image's place");
  }
};
OCLTST_TEST(LocalArguments, .timeout = kMayHang,
            .rule =
                "OpenCL C, section 6.15.19.2: each local argument of an enqueued block has memory of the "
                "size given, in each work-group.");

}  // namespace
}  // namespace ocltst::deviceenqueue
