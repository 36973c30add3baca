#include "kernel_test.hpp"

namespace {

struct Shape {
  const char* label;
  cl::NDRange global;
  cl::NDRange local{};  // The driver's choice if left out.
};

using Triple = std::array<size_t, 3>;

Triple padded(const cl::NDRange& range, size_t filler) {
  Triple values{filler, filler, filler};
  std::copy_n(range.get(), range.dimensions(), values.begin());
  return values;
}

cl::NDRange first_of(const Triple& values, size_t dimensions) {
  if (dimensions == 1) return {values[0]};
  return dimensions == 2 ? cl::NDRange(values[0], values[1]) : cl::NDRange(values[0], values[1], values[2]);
}

cl::NDRange along(size_t dimension, size_t size) {
  Triple values{1, 1, 1};
  values.at(dimension) = size;
  return first_of(values, dimension + 1);
}

// A work-item's record in work_items.cl: the first three, then the others for each dimension.
constexpr std::array kOfWholeRange{"get_work_dim", "get_global_linear_id", "get_local_linear_id"};
constexpr std::array kOfDimension{"get_global_size", "get_global_offset",      "get_global_id",
                                  "get_local_size",  "get_local_id",           "get_num_groups",
                                  "get_group_id",    "get_enqueued_local_size"};
constexpr size_t kRecordSize = kOfWholeRange.size() + 3 * kOfDimension.size();

// OpenCL C, "Work-Item Functions", and the API's "Executing Kernels".
class WorkItemTest : public KernelTest {
 protected:
  bool c20 = false;

  void open() override { require_c_version(110); }

  cl::Kernel describer() {
    return kernel("work_items.cl", "describe", c20 ? newest_c_option() + " -D C20" : "");
  }

  bool has_non_uniform_groups() {
    return c20 && (!has_version(3, 0) || device().getInfo<CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT>());
  }

  void expect_described(const cl::Kernel& describe, const Shape& shape, const Triple& offset = {}) {
    require_group(*this, describe, shape.local);
    const size_t items = volume(shape.global);
    const auto start = offset == Triple{} ? cl::NDRange() : first_of(offset, shape.global.dimensions());
    for (const cl_uint by_variable : {0, 3}) {
      const auto out = poisoned_buffer<cl_ulong>(items * kRecordSize);
      launch(describe, {.global = shape.global, .local = shape.local, .offset = start}, out, cl_uint(items),
             cl_uint(kRecordSize), by_variable);

      const auto records = read(out);
      const Triple local = shape.local.dimensions() ? padded(shape.local, 1) : chosen_group(shape, records);
      const auto expected = expected_records(shape.global, local, padded(start, 0));
      const size_t i =
          std::mismatch(records.begin(), records.end() - 1, expected.begin()).first - records.begin();
      expect_equal(records[i], expected[i],
                   fmt::format("{} in work-item {}{}", field_name(i % kRecordSize), i / kRecordSize,
                               by_variable ? ", with the dimension in a variable" : ""));
    }
  }

 private:
  static std::string field_name(size_t field) {
    if (field < kOfWholeRange.size()) return fmt::format("{}()", kOfWholeRange[field]);
    field -= kOfWholeRange.size();
    return fmt::format("{}({})", kOfDimension[field % kOfDimension.size()], field / kOfDimension.size());
  }

  Triple chosen_group(const Shape& shape, const std::vector<cl_ulong>& records) {
    const Triple global = padded(shape.global, 1);
    const auto limits = device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    Triple local{};
    for (size_t d = 0; d < 3; ++d) {
      local[d] = records[kOfWholeRange.size() + d * kOfDimension.size() + (c20 ? 7 : 3)];
      expect(
          local[d] > 0 && local[d] <= limits.at(d) && (has_non_uniform_groups() || global[d] % local[d] == 0),
          fmt::format("the driver's local size {} suits the global size {}", local[d], global[d]));
    }
    return local;
  }

  std::vector<cl_ulong> expected_records(const cl::NDRange& range, const Triple& local,
                                         const Triple& offset) const {
    const Triple global = padded(range, 1);
    std::vector<cl_ulong> records;
    for (size_t item = 0; item < volume(range); ++item) {
      const Triple place{item % global[0], item / global[0] % global[1], item / global[0] / global[1]};
      Triple size{}, id{};
      for (size_t d = 0; d < 3; ++d) {
        id[d] = place[d] % local[d];
        size[d] = std::min(local[d], global[d] - (place[d] - id[d]));
      }
      const size_t local_linear = (id[2] * size[1] + id[1]) * size[0] + id[0];
      records.insert(records.end(), {range.dimensions(), c20 ? item : 0, c20 ? local_linear : 0});
      for (size_t d = 0; d < 3; ++d) {
        records.insert(records.end(),
                       {global[d], offset[d], offset[d] + place[d], size[d], id[d],
                        (global[d] + local[d] - 1) / local[d], place[d] / local[d], c20 ? local[d] : 0});
      }
    }
    return records;
  }
};

constexpr Triple kOddOffset{5, 1003, 70001};

class WorkItems : public WorkItemTest {
  Axis<Shape> shape{
      this,
      "shape",
      {Shape{"1", {1}}, Shape{"97", {97}}, Shape{"105_by_7", {105}, {7}}, Shape{"7x11", {7, 11}},
       Shape{"12x10_by_4x5", {12, 10}, {4, 5}}, Shape{"3x5x7", {3, 5, 7}},
       Shape{"6x4x10_by_3x2x5", {6, 4, 10}, {3, 2, 5}}, Shape{"2x3x4_by_1x1x1", {2, 3, 4}, {1, 1, 1}}}};
  Axis<Triple> offset{this, "offset", {{"", Triple{}}, {"offset", kOddOffset}}};
  // The ids cross these limits.
  Block far{this,
            shape.with({Shape{"105_by_7", {105}, {7}}, Shape{"6x4x10_by_3x2x5", {6, 4, 10}, {3, 2, 5}}}),
            offset.with({{"past_int", {0x7ffffffd, 0x7ffffffe, 0x7ffffffb}},
                         {"past_uint", {0xfffffffd, 0xfffffffe, 0xfffffffb}}})};

  void run() override {
    require(offset.label() != "past_uint" || device().getInfo<CL_DEVICE_ADDRESS_BITS>() == 64,
            "the device's size_t has 32 bits");
    expect_described(describer(), *shape, *offset);
  }
};
OCLTST_TEST(WorkItems, .rule =
                           "OpenCL C, section 6.15.1: the work-item functions give each work-item its own "
                           "ids, and the sizes and the offset of the launch, in the whole range of size_t.");

class WorkItemsC20 : public WorkItemTest {
  Axis<Shape> shape{this,
                    "shape",
                    {Shape{"97", {97}}, Shape{"6x4x10_by_3x2x5", {6, 4, 10}, {3, 2, 5}},
                     Shape{"100_by_16", {100}, {16}}, Shape{"5_by_16", {5}, {16}},
                     Shape{"13x7_by_4x5", {13, 7}, {4, 5}}, Shape{"7x5x9_by_3x2x5", {7, 5, 9}, {3, 2, 5}}}};
  Axis<Triple> offset{this, "offset", {{"", Triple{}}, {"offset", kOddOffset}}};

  void run() override {
    require_c_version(200);
    c20 = true;
    require(volume(shape->global) % volume(shape->local) == 0 || has_non_uniform_groups(),
            "the device has no non-uniform work-groups");
    expect_described(describer(), *shape, *offset);
  }
};
OCLTST_TEST(
    WorkItemsC20,
    .rule =
        "OpenCL C, section 6.15.1: the work-item functions give each work-item its own ids, linear ids and "
        "sizes. Where the local size does not divide the global one, the last work-groups are smaller.");

class Relaunch : public WorkItemTest {
  void run() override {
    const cl::Kernel describe = describer();
    expect_described(describe, {"", {6, 4, 10}, {3, 2, 5}}, kOddOffset);
    expect_described(describe, {"", {105}, {7}});
    expect_described(describe, {"", {14}, {7}}, kOddOffset);
    expect_described(describe, {"", {7, 11}});
  }
};
OCLTST_TEST(Relaunch, .rule =
                          "OpenCL API, section 5.10: a launch has its own dimensions, offset and sizes, and "
                          "nothing of an earlier launch of the kernel.");

class LargestGroup : public WorkItemTest {
  Axis<size_t> dimension{this, "dimension", {0, 1, 2}};

  void run() override {
    const cl::Kernel describe = describer();
    const size_t size = largest_group(describe, *dimension);
    expect_described(describe, {"", along(*dimension, 2 * size), along(*dimension, size)});
  }
};
OCLTST_TEST(LargestGroup,
            .rule =
                "OpenCL API, section 5.10: a work-group may be as large as CL_KERNEL_WORK_GROUP_SIZE and "
                "CL_DEVICE_MAX_WORK_ITEM_SIZES allow, in any dimension.");

class DimensionOutOfRange : public WorkItemTest {
  Axis<cl_uint> dimension{this, "dimension", {3U, 4U, 1000U}};

  void run() override {
    const auto out = poisoned_buffer<cl_ulong>(kOfDimension.size());
    launch(kernel("work_items.cl", "beyond"), {.global = {1, 1, 1}, .offset = {5, 6, 7}}, out, *dimension);

    const auto answers = read(out);
    const std::array expected{1, 0, 0, 1, 0, 1, 0};
    for (size_t i = 0; i < expected.size(); ++i) expect_equal(answers[i], expected[i], kOfDimension[i]);
  }
};
OCLTST_TEST(DimensionOutOfRange,
            .rule =
                "OpenCL C, section 6.15.1: for a dimension that the launch does not have, the work-item "
                "functions give 1 for a size and 0 for an id or an offset.",
            .severity = ocltst::Severity::kMinor);

// Hardware often counts work-groups in 16 bits.
class ManyGroups : public WorkItemTest {
  Axis<size_t> dimension{this, "dimension", {0, 1, 2}};

  void run() override {
    const auto visits = buffer_from(std::vector<cl_uint>(65536 + 3));
    launch(kernel("work_items.cl", "count_visit"),
           {.global = along(*dimension, visits.count()), .local = along(*dimension, 1)}, visits);
    expect_all(read(visits), 1U);
  }
};
OCLTST_TEST(ManyGroups, .rule =
                            "OpenCL API, section 5.10: only size_t limits a global size, so a launch may "
                            "have more than 65,536 work-groups in any dimension.");

class EmptyRange : public WorkItemTest {
  Axis<size_t> dimension{this, "dimension", {0, 1, 2}};

  void run() override {
    require_version(2, 1);
    const auto visits = buffer_from(std::vector<cl_uint>(4));
    launch(kernel("work_items.cl", "count_visit"), {.global = along(*dimension, 0)}, visits).wait();
    expect_all(read(visits), 0U);
  }
};
OCLTST_TEST(EmptyRange, .rule =
                            "OpenCL API, section 5.10: from OpenCL 2.1, a launch with a global size of 0 "
                            "succeeds and runs nothing.");

class Task : public WorkItemTest {
  void run() override {
    const auto visits = buffer_from(std::vector<cl_uint>(2));
    const cl::Kernel count_visit = kernel("work_items.cl", "count_visit");
    set_arguments(count_visit, visits);
    OCLTST_CHECK(clEnqueueTask(queue()(), count_visit(), 0, nullptr, nullptr));
    expect_equal(read(visits), {1, 0});
  }
};
OCLTST_TEST(Task, .rule = "OpenCL API, section 5.10: clEnqueueTask runs a kernel as one work-item.");

}  // namespace
