// The ranges of child kernels, the queries that help to choose them, and launches that are refused.
#include <algorithm>

#include <ocltst/hostapi/answers.hpp>

#include "enqueue_test.hpp"

namespace ocltst::deviceenqueue {
namespace {

// The number of arguments of ndrange_1D and its kin.
enum Form : cl_uint { kGlobal = 1, kWithLocal, kWithOffset };

class ChildRange : public EnqueueTest {
  Axis<cl_uint> dimensions{this, "dimensions", {{"1d", 1}, {"2d", 2}, {"3d", 3}}};
  Axis<Form> form{this, "form", {{"global", kGlobal}, {"local", kWithLocal}, {"offset", kWithOffset}}};
  Axis<bool> uniform{this, "groups", {{"uniform", true}}};
  Block more{this, form.with({{"local", kWithLocal}, {"offset", kWithOffset}}),
             uniform.with({{"non_uniform", false}})};

  void run() override {
    // As in ranges.cl.
    constexpr cl_uint kSide = 12;
    constexpr cl_uint kNotes = 4;
    if (!*uniform && has_version(3, 0)) {
      require(hostapi::device_answer<cl_bool>(*this, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT),
              "the device has no non-uniform work-groups");
    }
    cl_uint4 global = *uniform ? cl_uint4{{8, 6, 4}} : cl_uint4{{7, 5, 3}};
    cl_uint4 local{{4, 3, 2}};
    cl_uint4 offset = *form == kWithOffset ? cl_uint4{{3, 1, 2}} : cl_uint4{};
    for (cl_uint d = *dimensions; d < 3; ++d) {
      global.s[d] = local.s[d] = 1;
      offset.s[d] = 0;
    }

    Words expected = poisoned<cl_uint>(kSide * kSide * kSide * kNotes);
    for (cl_uint i = 0; i < global.s[0] * global.s[1] * global.s[2]; ++i) {
      const cl_uint id[] = {i % global.s[0], i / global.s[0] % global.s[1], i / global.s[0] / global.s[1]};
      cl_uint* const notes =
          &expected[(((id[2] + offset.s[2]) * kSide + id[1] + offset.s[1]) * kSide + id[0] + offset.s[0]) *
                    kNotes];
      notes[3] = *dimensions;
      for (cl_uint d = 0; d < 3; ++d) {
        const cl_uint group = id[d] / local.s[d];
        notes[d] = global.s[d] << 24 | offset.s[d] << 16;
        if (*form != kGlobal) notes[d] |= std::min(local.s[d], global.s[d] - group * local.s[d]) << 8 | group;
      }
    }
    expect_equal(run_parent(parent_kernel("ranges.cl", fmt::format("range_{}", dimensions.label())),
                            {.global = 1}, expected.size(), *form, offset, global, local),
                 expected, "each work-item's global size, offset, local size and group, a byte each");
  }
};
OCLTST_TEST(ChildRange, .timeout = kMayHang,
            .rule =
                "OpenCL C, section 6.15.19.9: a child kernel has exactly the work-items that its ndrange_t "
                "gives. Where the local size does not divide the global one, the last groups are smaller.");

class BlockQueries : public EnqueueTest {
  Axis<std::string> block{this, "block", {"plain", "with_local"}};

  void run() override {
    const size_t most = device().getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
    const auto along_x = cl_uint(device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0));
    const Words got =
        run_parent(parent_kernel("queries.cl", fmt::format("sizes_{}", *block)), {.global = 1}, 3, along_x);
    expect(got[0] >= 1 && got[0] <= most,
           fmt::format("get_kernel_work_group_size gave {}, and the device's limit is {}", got[0], most));
    expect(got[1] >= 1 && got[1] <= most,
           fmt::format("get_kernel_preferred_work_group_size_multiple gave {}, and the limit is {}", got[1],
                       most));
    expect_equal(got[2], std::min(got[0], along_x), "the local size of a child that was given the largest");
  }
};
OCLTST_TEST(BlockQueries, .timeout = kMayHang,
            .rule =
                "OpenCL C, section 6.15.19.6: get_kernel_work_group_size gives a size that the block can be "
                "launched with. That and the preferred multiple are within the device's limit.");

class SubGroupQueries : public EnqueueTest {
  Axis<std::string> block{this, "block", {"plain", "with_local"}};
  Axis<cl_uint> group{this, "group", {1, 20, 64}};

  void run() override {
    if (!has_extension("cl_khr_subgroups")) require_feature("__opencl_c_subgroups");
    const cl::Kernel parent = parent_kernel("queries.cl", fmt::format("sub_groups_{}", *block));
    require(*group <= largest_group(parent), "the work-groups are too small");
    const Words got = run_parent(parent, {.global = 1}, 4, *group);
    expect(got[2] >= 1 && got[2] <= *group, fmt::format("the child has {} sub-groups", got[2]));
    expect_equal(got[0], got[2], "get_kernel_sub_group_count_for_ndrange, by the child's get_num_sub_groups");
    expect_equal(got[1], got[3],
                 "get_kernel_max_sub_group_size_for_ndrange, by the child's get_max_sub_group_size");
  }
};
OCLTST_TEST(SubGroupQueries, .timeout = kMayHang,
            .rule =
                "OpenCL C, section 6.15.20: get_kernel_sub_group_count_for_ndrange and "
                "get_kernel_max_sub_group_size_for_ndrange give what the child then has.");

class Refusals : public EnqueueTest {
  Axis<std::string> mistake{
      this,
      "mistake",
      {"null_queue", "count_without_events", "events_without_count", "null_event", "local_size_zero",
       "not_uniform", "marker_null_queue", "marker_without_events", "marker_null_event"}};
  Axis<bool> debug{this, "options", {{"", false}, {"g", true}}};

  void run() override {
    set_cause(fmt::format("refusal of {}", *mistake));
    set_invalid_use();
    const char* const options = *debug ? "-cl-uniform-work-group-size -g" : "-cl-uniform-work-group-size";
    const Words got =
        run_parent(parent_kernel("refusals.cl", *mistake, options), {.global = 1}, 4, cl_uint{0});
    const auto [code, failure, reason] =
        std::array<cl_int, 3>{cl_int(got[0]), cl_int(got[1]), cl_int(got[2])};
    expect(failure != poisoned<cl_int>(1)[0], "the kernel ran");
    expect(code == failure || (*debug && code == reason),
           fmt::format("the call gave {}, where CLK_ENQUEUE_FAILURE is {} and the reason's code {}", code,
                       failure, reason));
    expect_equal(got[3], poisoned<cl_uint>(1)[0], "the word that the refused block would write");
  }
};
OCLTST_TEST(Refusals, .timeout = kMayHang,
            .rule =
                "OpenCL C, sections 6.15.19.1 and 6.15.19.7: for an invalid queue, wait list, range or local "
                "size, enqueue_kernel and enqueue_marker enqueue nothing and return CLK_ENQUEUE_FAILURE, or "
                "under -g the reason's own code.");

}  // namespace
}  // namespace ocltst::deviceenqueue
