#include <algorithm>
#include <map>

#include <ocltst/sdk/extension.hpp>

#include "group_test.hpp"

namespace {

class QueryTest : public GroupTest {
 protected:
  // What the work-items of a launch say.
  struct Description {
    std::vector<Team> teams;
    std::vector<cl_uint4> places;
    std::vector<cl_uint> sizes, counts, enqueued_counts;

    size_t count_in(size_t group) const { return std::ranges::count(teams, group, &Team::group); }
  };

  cl::Kernel describer(size_t required_size = 0) {
    return kernel("queries.cl", "describe", sub_group_options(required_size));
  }

  Description described(const cl::Kernel& describe, const Shape& shape) {
    require_shape(describe, shape);
    const size_t items = volume(shape.global);
    const auto places = poisoned_buffer<cl_uint4>(items);
    const auto sizes = poisoned_buffer<cl_uint>(items), counts = poisoned_buffer<cl_uint>(items),
               enqueued_counts = poisoned_buffer<cl_uint>(items);
    launch(describe, {.global = shape.global, .local = shape.local}, places, sizes, counts, enqueued_counts);
    const auto seen = read(places);
    return {teams_at(seen), seen, read(sizes), read(counts), read(enqueued_counts)};
  }

  std::vector<size_t> ask(const cl::Kernel& asked, cl_kernel_sub_group_info name, ocltst::View<size_t> input,
                          size_t count = 1, bool by_extension = false) {
    if (!by_extension) require_version(2, 1);
    const auto function = by_extension ? ocltst::extension_function<decltype(clGetKernelSubGroupInfo)>(
                                             *this, "cl_khr_subgroups", "clGetKernelSubGroupInfoKHR")
                                       : clGetKernelSubGroupInfo;
    auto answer = ocltst::poisoned<size_t>(count);
    size_t size = 0;
    check(function(asked(), host().device, name, input.count * sizeof(size_t),
                   input.count ? input.data : nullptr, count * sizeof(size_t), answer.data(), &size),
          "clGetKernelSubGroupInfo");
    expect_equal(size, count * sizeof(size_t), "the size of the answer");
    return answer;
  }
};

const Shape kOneItem{"one_item", {3}, {1}};
const Shape kOddRows{"2d_odd", {37 * 2, 3 * 2}, {37, 3}};
const Shape kShapesToDescribe[] = {kWhole,   kPartial, kOneItem, kSmall,      kPlanes,
                                   kOddRows, kBoxes,   kEdge,    kPlaneEdges, kBoxEdges};

// Each is a test in every shape, and for each required size in a few.
class LayoutTest : public QueryTest {
 protected:
  Axis<size_t> required{this, "size", {{"", 0}}};
  Axis<Shape> shape{this, "shape", kShapesToDescribe};
  Block each_size{this, required.with(kRequiredSizes), shape.with({kWhole, kPartial, kSmall})};

  Description description() { return described(describer(*required), *shape); }

  template <class Expected>
  void expect_in_each(const Description& seen, const std::vector<cl_uint>& actual, const char* function,
                      Expected expected_of) {
    std::vector<cl_uint> expected(actual.size());
    for (const Team& team : seen.teams) {
      const size_t value = expected_of(team);
      for (const size_t item : team.items) expected[item] = value;
    }
    expect_equal(actual, expected,
                 fmt::format("{}() in each work-item, against what the ids show", function));
  }
};

class Mapping : public LayoutTest {
  void run() override {
    const Description seen = description();
    std::map<size_t, std::vector<Team>> groups;
    for (const Team& team : seen.teams) groups[team.group].push_back(team);
    for (const auto& [group, teams] : groups) {
      const size_t first = teams.front().items.size();
      for (const Team& team : teams) {
        const size_t size = team.items.size();
        expect(size == first || (size < first && team.id + 1 == teams.size()),
               fmt::format("sub-group {} of {} in work-group {} has {} work-items, and the first has {}",
                           team.id, teams.size(), group, size, first));
      }
      const auto offsets = offsets_in(teams), model = offsets_in(groups.begin()->second);
      if (offsets.size() == volume(shape->local))
        expect_equal(offsets, model, fmt::format("the order of work-group {}, against the first", group));
    }
  }

  static std::vector<size_t> offsets_in(const std::vector<Team>& teams) {
    std::vector<size_t> offsets;
    for (const Team& team : teams) {
      for (const size_t item : team.items) offsets.push_back(item - teams.front().items.front());
    }
    return offsets;
  }
};
OCLTST_TEST(Mapping,
            .rule =
                "OpenCL API, section 3.2.1: the sub-groups of a work-group have one size, but for a smaller "
                "last one, and work-items map to them alike in all work-groups of the enqueued size.");

class Size : public LayoutTest {
  void run() override {
    const Description seen = description();
    expect_in_each(seen, seen.sizes, "get_sub_group_size",
                   [](const Team& team) { return team.items.size(); });
  }
};
OCLTST_TEST(Size, .rule =
                      "OpenCL C, section 6.15.1: get_sub_group_size gives the size of the work-item's own "
                      "sub-group, also of a partial one.");

class MaxSize : public LayoutTest {
  void run() override {
    const Description seen = description();
    const Team& first = seen.teams.front();
    // Whether some sub-group must have that size is unclear.
    if (seen.count_in(0) > 1 && first.items.size() < first.max_size)
      warn(fmt::format("the largest size is {}, but the first sub-group has {}", first.max_size,
                       first.items.size()));
    std::vector<cl_uint> sizes(seen.places.size());
    std::ranges::transform(seen.places, sizes.begin(), [](const cl_uint4& place) { return place.s[3]; });
    expect_all(sizes, *required ? *required : first.max_size, "get_max_sub_group_size() in each work-item");
  }
};
OCLTST_TEST(MaxSize, .rule =
                         "OpenCL C, section 6.15.1: get_max_sub_group_size gives one size for the whole "
                         "launch, which no sub-group exceeds. It is the required size if there is one.");

class Count : public LayoutTest {
  void run() override {
    const Description seen = description();
    expect_in_each(seen, seen.counts, "get_num_sub_groups",
                   [&](const Team& team) { return seen.count_in(team.group); });
  }
};
OCLTST_TEST(Count, .rule =
                       "OpenCL C, section 6.15.1: get_num_sub_groups counts all the sub-groups of the "
                       "work-group, a partial one too.");

class EnqueuedCount : public LayoutTest {
  void run() override {
    const Description seen = description();
    expect_all(seen.enqueued_counts, seen.count_in(0), "get_enqueued_num_sub_groups() in each work-item");
  }
};
OCLTST_TEST(EnqueuedCount, .rule =
                               "OpenCL C, section 6.15.1: get_enqueued_num_sub_groups gives the number of "
                               "sub-groups in a work-group of the enqueued size, also in a smaller one.");

class InFunction : public GroupTest {
  Axis<std::string> query{this,
                          "query",
                          {"get_sub_group_size", "get_max_sub_group_size", "get_num_sub_groups",
                           "get_enqueued_num_sub_groups", "get_sub_group_id", "get_sub_group_local_id"}};

  void run() override {
    const cl::Kernel ask_twice = kernel("called.cl", "ask_" + *query, sub_group_options());
    require_shape(ask_twice, kWhole);
    const size_t items = volume(kWhole.global);
    const auto direct = buffer_from(std::vector<cl_uint>(items)),
               through_call = poisoned_buffer<cl_uint>(items);

    launch(ask_twice, {.global = kWhole.global, .local = kWhole.local}, direct, through_call);

    expect_equal(read(through_call), read(direct),
                 *query + "() in a function, against the same in the kernel");
  }
};
OCLTST_TEST(InFunction, .rule =
                            "OpenCL C, section 6.15.1: the sub-group queries give the same answers in a "
                            "function that the kernel calls as in the kernel.");

constexpr const char* kInfoForRangeRule =
    "OpenCL API, section 5.9.4: clGetKernelSubGroupInfo gives the largest size and the number of the "
    "sub-groups that a launch with that local size has.";

template <bool kByExtension>
class ForRange : public LayoutTest {
  void run() override {
    const cl::Kernel describe = describer(*required);
    const auto answer = [&](cl_kernel_sub_group_info name) {
      return ask(describe, name, {shape->local.get(), shape->local.dimensions()}, 1, kByExtension)[0];
    };
    const Description seen = described(describe, *shape);
    expect_equal(answer(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE), seen.count_in(0),
                 "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE");
    expect_equal(answer(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE), seen.teams.front().max_size,
                 "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE");
  }
};
const ocltst::Register<ForRange<false>> for_range("InfoForRange", {.rule = kInfoForRangeRule,
                                                                   .severity = ocltst::Severity::kMinor});
const ocltst::Register<ForRange<true>> for_range_khr("InfoForRangeKhr",
                                                     {.rule = kInfoForRangeRule,
                                                      .severity = ocltst::Severity::kMinor});

class LocalSizeForCount : public QueryTest {
  static constexpr size_t kMost = SIZE_MAX - 1, kTooMany = SIZE_MAX;

  Axis<size_t> required{this, "size", {{"", 0}, 8}};
  Axis<size_t> wanted{this, "count", {1, 2, 3, {"most", kMost}, {"too_many", kTooMany}}};
  Axis<size_t> dimensions{this, "dimensions", {1, 2, 3}};

  void run() override {
    const cl::Kernel describe = describer(*required);
    const size_t most = ask(describe, CL_KERNEL_MAX_NUM_SUB_GROUPS, {})[0];
    expect(most > 0 && most <= device().getInfo<CL_DEVICE_MAX_NUM_SUB_GROUPS>(),
           fmt::format("CL_KERNEL_MAX_NUM_SUB_GROUPS, {}, is within the device's limit", most));
    const size_t count = *wanted < kMost ? *wanted : most + (*wanted - kMost);

    const auto local = ask(describe, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, {count}, *dimensions);

    if (count > most || (count > 1 && local[0] == 0)) {
      if (count <= most) warn(fmt::format("no local size gives {} sub-groups, of at most {}", count, most));
      expect_all(local, 0, fmt::format("the local size for {} sub-groups, of at most {}", count, most));
      return;
    }
    expect(local[0] > 0 && local[0] <= largest_group(describe),
           fmt::format("the kernel can run in the local size {} for {} sub-groups", local[0], count));
    for (size_t d = 1; d < local.size(); ++d) expect_equal(local[d], 1, fmt::format("dimension {}", d));
    const Description seen = described(describe, {"", local[0], local[0]});
    expect_equal(seen.teams.size(), count, fmt::format("the sub-groups in the local size {}", local[0]));
    expect_equal(seen.teams.back().items.size(), seen.teams.back().max_size,
                 "the size of the last sub-group");
  }
};
OCLTST_TEST(
    LocalSizeForCount,
    .rule =
        "OpenCL API, section 5.9.4: CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT gives a local size with just so "
        "many whole sub-groups. It is 1 in the other dimensions, or 0 in all if there is no such size.",
    .severity = ocltst::Severity::kMinor);

class CompileSize : public QueryTest {
  Axis<size_t> required{this, "size", {{"none", 0}}};
  Block sizes{this, required.with(kRequiredSizes)};

  void run() override {
    require_extension("cl_intel_required_subgroup_size");
    expect_equal(ask(describer(*required), CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, {})[0], *required,
                 "CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL");
  }
};
OCLTST_TEST(
    CompileSize,
    .rule =
        "cl_intel_required_subgroup_size, section \"Modifications to the OpenCL API Specification\": "
        "CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL gives the sub-group size that a kernel requires, or 0.",
    .severity = ocltst::Severity::kMinor);

class ListedSizes : public QueryTest {
  void run() override {
    const auto sizes = listed_sizes();
    expect(!sizes.empty(), "CL_DEVICE_SUB_GROUP_SIZES_INTEL has a size");
    const size_t largest = device().getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
    for (const size_t& size : sizes)
      expect_between(size, 1, largest, "an element of CL_DEVICE_SUB_GROUP_SIZES_INTEL");
  }
};
OCLTST_TEST(ListedSizes,
            .rule =
                "cl_intel_required_subgroup_size, section \"Modifications to the OpenCL API Specification\": "
                "CL_DEVICE_SUB_GROUP_SIZES_INTEL lists sizes that a sub-group can have.",
            .severity = ocltst::Severity::kMinor);

}  // namespace
