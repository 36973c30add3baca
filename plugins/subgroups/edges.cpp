// Non-uniform work-groups: where the local size does not divide the global size.
#include <fmt/format.h>

#include <map>
#include <span>

#include "group_test.hpp"

namespace {

// The linear global ids in each work-group, in the order of the linear local ids.
std::map<size_t, std::vector<cl_uint>> groups_of(const Shape& shape) {
  std::map<size_t, std::vector<cl_uint>> groups;
  for (size_t item = 0; item < volume(shape.global); ++item) {
    size_t group = 0, rest = item;
    for (size_t d = 0; d < shape.global.dimensions(); ++d) {
      const size_t extent = shape.global.get()[d];
      group = group * extent + rest % extent / shape.local.get()[d];
      rest /= extent;
    }
    groups[group].push_back(item);
  }
  return groups;
}

// A required size is the enqueued one.
class EdgeGroups : public GroupTest {
  Axis<bool> is_required{this, "size", {{"", false}}};
  Axis<Shape> shape{this,
                    "shape",
                    {kEdge, kPlaneEdges, kBoxEdges, Shape{"one_left", {65}, {64}},
                     Shape{"only_edge", {5}, {64}}, Shape{"last_dimension", {8, 4, 7}, {4, 2, 5}}}};
  Axis<bool> has_offset{this, "offset", {{"", false}, {"offset", true}}};
  Axis<std::string> name{
      this, "kernel", {"local_barrier", "global_barrier", "local_atomic", "global_atomic"}};
  Block required{this, is_required.with({{"required", true}}), shape.with({kBoxEdges})};

  void run() override {
    require_non_uniform_groups();
    std::string options = work_group_options();
    if (*is_required)
      options += fmt::format(" -D REQUIRED={}", fmt::join(std::span(shape->local.get(), 3), ","));
    const cl::Kernel meet = kernel("edges.cl", *name, options);
    require_shape(meet, *shape);
    const auto groups = groups_of(*shape);
    const size_t size = volume(shape->local);
    // Work-items past the edge would write to the spare part.
    auto expected = ocltst::poisoned<cl_uint>(2 * groups.size() * size);
    const auto results = buffer_from(expected);
    cl::NDRange offset = shape->global;
    for (size_t d = 0; d < offset.dimensions(); ++d) offset.get()[d] = *has_offset ? 7 + 10 * d : 0;

    launch(meet, {.global = shape->global, .local = shape->local, .offset = offset}, results,
           poisoned_buffer<cl_uint>(groups.size() * size), cl::Local(size * sizeof(cl_uint)));

    for (const auto& [group, items] : groups) {
      cl_uint sum = 0;
      for (const cl_uint item : items) sum += item + 1;
      for (size_t id = 0; id < items.size(); ++id)
        expected[items[id]] = name->ends_with("atomic") ? sum : items[items.size() - 1 - id];
    }
    expect_equal(read(results), expected);
  }
};
OCLTST_TEST(EdgeGroups,
            .rule =
                "OpenCL API, section 3.2.1: a smaller work-group at the edge of a non-uniform range is a "
                "work-group like any other. Its barriers wait for just its work-items, and no others run.");

class EdgesRefused : public GroupTest {
  Axis<std::string> option{this, "reason", {{"device", ""}, {"option", " -cl-uniform-work-group-size"}}};
  Axis<Shape> shape{this, "shape", {Shape{"1d", {3}, {2}}, Shape{"3d", {2, 1, 3}, {1, 1, 2}}}};

  void run() override {
    const std::string options = work_group_options() + *option;
    const bool has_edges = !has_version(3, 0) || device().getInfo<CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT>();
    require(has_edges != option->empty(),
            fmt::format("the device has {}non-uniform work-groups", has_edges ? "" : "no "));
    const cl::Kernel meet = kernel("edges.cl", "local_barrier", options);
    const auto cells = poisoned_buffer<cl_uint>(8);
    set_arguments(meet, cells, cells, cl::Local(cells.bytes()));

    const auto sizes = [](const cl::NDRange& range) {
      return fmt::join(range.get(), range.get() + range.dimensions(), ", ");
    };
    const std::string call =
        fmt::format("clEnqueueNDRangeKernel with global_work_size = {{{}}}, local_work_size = {{{}}}",
                    sizes(shape->global), sizes(shape->local));
    const cl::CommandQueue& on = queue();
    step(call);
    set_invalid_use();
    expect_error(ocltst::error_of([&] { on.enqueueNDRangeKernel(meet, {}, shape->global, shape->local); }),
                 CL_INVALID_WORK_GROUP_SIZE, call);
  }
};
OCLTST_TEST(EdgesRefused, .rule =
                              "OpenCL API, section 5.10: clEnqueueNDRangeKernel returns "
                              "CL_INVALID_WORK_GROUP_SIZE if the local size does not divide the global one, "
                              "and the device or the program's build has only uniform work-groups.");

}  // namespace
