// Sub-tests of the CL fixture.
#include <algorithm>
#include <cstdio>

#include "case.hpp"

namespace {

// OpenCL 3.0, 5.2.3: a fill writes its pattern over exactly the given range.
class FillBuffer : public ocltst::Test {
  Axis<size_t> pattern_size{this, "pattern", {1, 4, 128}};
  Axis<size_t> first{this, "first", {0, 3}};

  void run() override {
    const auto pattern = random_bytes(*pattern_size);
    const auto buffer = poisoned_buffer(64 * *pattern_size);
    auto expected = read(buffer);
    for (size_t i = 0; i < 37; ++i) std::ranges::copy(pattern, &expected[(*first + i) * *pattern_size]);

    fill(buffer, pattern, *first, 37);

    expect_equal(read(buffer), expected);
  }
};
OCLTST_TEST(FillBuffer);

class Sharing : public ocltst::Test {
  Axis<std::string> who{this, "who", {"first", "again", "options", "own"}};

  void run() override {
    if (*who == "own") use_own_context();
    const auto built = program("scale.cl", *who == "options" ? "-DFACTOR=2" : "-DFACTOR=3");
    log(fmt::format("{} {}", static_cast<void*>(context()()), static_cast<void*>(built())));
    expect_equal(built.getInfo<CL_PROGRAM_CONTEXT>()(), context()());
  }
};
OCLTST_TEST(Sharing);

void launch_part(ocltst::Test& t, size_t work_items) {
  const auto in = t.buffer_from(std::vector{1, 2, 3, 4});
  const auto out = t.poisoned_buffer<cl_int>(4);
  t.write(in, std::vector{5}, 3);
  t.launch(t.kernel("scale.cl", "scale", "-DFACTOR=3"), {.global = work_items, .local = 2}, in, out, 1,
           cl::Local(8));
  t.expect_equal(t.read(out, 1, 1), {7});
  t.expect_equal(t.read(out), {4, 7, 10, 16});
  t.launch(t.kernel("scale.cl", "scale", "-DFACTOR=3"), {.global = 2, .local = 2, .offset = 2}, in, out, 0,
           cl::Local(8));
  t.expect_equal(t.read(out), {4, 7, 9, 15});
}

// Leaves a read waiting for a user event, into memory that says what it holds when it is freed.
void leave_read_pending(ocltst::Test& t, const cl::Event& gate) {
  const auto& target = t.hold(std::shared_ptr<int>(new int(0), [](const int* value) {
    std::fprintf(stderr, "freed %d\n", *value);
    delete value;
  }));
  const std::vector after{gate};
  t.make_queue().enqueueReadBuffer(t.buffer_from(std::vector{42}), CL_FALSE, 0, sizeof(int), target.get(),
                                   &after);
}

void fail_in_callback(ocltst::Test& t) {
  auto event = t.user_event();
  event.setCallback(
      CL_COMPLETE,
      [](cl_event, cl_int, void* test) { static_cast<ocltst::Test*>(test)->expect(false, "in a callback"); },
      &t);
  event.setStatus(CL_COMPLETE);
  t.log("the driver's call returned");
}

void round_trip_image(ocltst::Test& t) {
  const auto image = t.poisoned_image({CL_RGBA, CL_UNSIGNED_INT8}, {.image_type = CL_MEM_OBJECT_IMAGE2D_ARRAY,
                                                                    .image_width = 3,
                                                                    .image_height = 5,
                                                                    .image_array_size = 2});
  t.expect_equal(t.read_image(image), ocltst::poisoned(3 * 5 * 2 * 4));
  const auto pixels = t.random_values<cl_uchar4>(3 * 5 * 2);
  t.write_image(image, pixels);
  t.expect_equal(t.read_image<cl_uchar4>(image), pixels);
}

void meet_requirements(ocltst::Test& t) {
  t.require_version(1, 2);
  t.require_version(3, 0);  // Exactly PoCL's.
  t.require_extension("cl_khr_fp64");
  t.require_feature("__opencl_c_images");
  t.require_type(ocltst::element_type<cl_double2>);
  t.require_int64();
  t.require_memory(1 << 20);
  t.expect(t.try_build("not a kernel").error == CL_BUILD_PROGRAM_FAILURE);
}

// The shared program has a function that does not build.
void launch_after_fallback(ocltst::Test& t, const char* own_value) {
  const std::string text = "kernel void k(global int* out) { *out = VALUE; }";
  const auto out = t.poisoned_buffer<cl_int>(1);
  t.launch(t.kernel_with_fallback("k", {{text, "-DVALUE=missing()"},
                                        {"kernel void other() {}", ""},
                                        {text, fmt::format("-DVALUE={}", own_value)}}),
           1, out);
  t.expect_equal(t.read(out), {7});
}

constexpr Case kFixture[] = {
    {"launch", [](ocltst::Test& t) { launch_part(t, 4); }},
    {"half", [](ocltst::Test& t) { launch_part(t, 2); }},
    {"argument",
     [](ocltst::Test& t) { t.launch(t.kernel("scale.cl", "scale", "-DFACTOR=3"), 1, nullptr, 'x'); }},
    {"image", round_trip_image},
    {"broken", [](ocltst::Test& t) { t.program("broken.cl"); }},
    {"bindings", [](ocltst::Test& t) { cl::Program(t.context(), "kernel void k() { unknown; }").build(); }},
    {"unlisted", [](ocltst::Test& t) { t.program("absent.cl"); }},
    {"callback", fail_in_callback},
    {"drained",
     [](ocltst::Test& t) {
       leave_read_pending(t, t.user_event());
       t.expect(true);
     }},
    {"unblocked",
     [](ocltst::Test& t) {
       leave_read_pending(t, t.user_event());
       t.fail("early");
     }},
    {"stuck",
     [](ocltst::Test& t) {
       leave_read_pending(t, t.hold(cl::UserEvent(t.context())));
       t.fail("early");
     }},
    {"fallback", [](ocltst::Test& t) { launch_after_fallback(t, "7"); }},
    {"no_fallback", [](ocltst::Test& t) { launch_after_fallback(t, "absent"); }},
};
const ocltst::Register<Cases<kFixture>> fixture("Fixture");

constexpr Case kNeeds[] = {
    {"met", meet_requirements},
    {"version", [](ocltst::Test& t) { t.require_version(9, 1); }},
    {"prefix", [](ocltst::Test& t) { t.require_extension("cl_khr_fp"); }},
    {"feature", [](ocltst::Test& t) { t.require_feature("__opencl_c_magic"); }},
    {"format", [](ocltst::Test& t) { t.require_image_format({CL_DEPTH, CL_UNORM_SHORT_565}); }},
    {"object", [](ocltst::Test& t) { t.require_memory(uint64_t{1} << 50); }},
    {"host", [](ocltst::Test& t) { t.require_memory(1, 1, uint64_t{1} << 50); }},
};
const ocltst::Register<Cases<kNeeds>> needs("Needs");

}  // namespace
