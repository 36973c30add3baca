// A sum on the device equals the host's. OpenCL C: "Synchronization Functions", "OpenCL C 1.x Legacy
// Atomics", "Work-group Collective Functions" and "Sub-Group Functions".
#include <algorithm>
#include <limits>
#include <numeric>

#include "summer.hpp"

namespace reduction {
namespace {

using Sizes = std::vector<size_t>;

constexpr size_t kGroup = 256;
constexpr size_t kLargest = 1 << 24;

Sizes around(size_t edge) { return {std::max<size_t>(edge - 1, 1), edge, edge + 1}; }

Sizes around_groups(size_t group) {
  Sizes sizes = {1, 2, 3};
  // Past the last, the second launch needs more than one value a work-item.
  for (const size_t groups : {size_t{1}, size_t{2}, size_t{7}, std::min(group, kGroup)}) {
    for (const size_t size : around(groups * group)) sizes.push_back(size);
  }
  return sizes;
}

Sizes around_powers_of_two(size_t first, size_t last) {
  Sizes sizes;
  for (size_t power = first; power <= last; power *= 2) {
    for (const size_t size : around(power)) sizes.push_back(size);
  }
  return sizes;
}

class SumTest : public ocltst::Test {
 protected:
  Axis<Form> form{this, "form", kForms};

  template <class T>
  void expect_sum(Summer& summer, const std::vector<T>& values) {
    const std::string what = fmt::format("{} values in groups of {}", values.size(), summer.group_size());
    step(what);
    auto sums = ocltst::poisoned<T>(summer.groups_for(values.size()));
    T total = sums[0];

    summer.sum(values.data(), values.size(), sums.data(), &total);

    std::vector<T> expected(sums.size());
    for (size_t first = 0, group = 0; first < values.size(); first += summer.group_size(), ++group) {
      const T* last = values.data() + std::min(first + summer.group_size(), values.size());
      expected[group % sums.size()] += std::accumulate(values.data() + first, last, T{0});
    }
    expect_equal(sums, expected, "the groups' sums of " + what);
    expect_equal(total, std::accumulate(expected.begin(), expected.end(), T{0}), "the sum of " + what);
  }

  // Whole numbers so small that no sum of some of them rounds or overflows. Unsigned sums wrap.
  template <class T>
  std::vector<T> exactly_summable(size_t count) {
    require_memory(count * sizeof(T), 0, count * sizeof(T));
    if (std::is_unsigned_v<T>) return random_values<T>(count);
    constexpr uint64_t kRoom = (uint64_t{1} << std::numeric_limits<T>::digits) - std::is_integral_v<T>;
    // Floats leave no room for more than 2^24 ones, so then some stay 0.
    const size_t spacing = (count + kRoom - 1) / kRoom;
    const auto most = static_cast<int64_t>(std::max<uint64_t>(kRoom / count, 1));
    std::vector<T> values(count);
    ocltst::Random& random = rng();
    for (size_t i = 0; i < count; i += spacing) {
      values[i] = static_cast<T>(static_cast<int64_t>(random.next() % (uint64_t{2} * most + 1) - most));
    }
    return values;
  }
};

constexpr const char* kOnesRule =
    "OpenCL C, section 6.15: barriers, atomics and the work-group and sub-group reductions each see every "
    "work-item's value, so a sum made with them equals the host's.";

class Ones : public SumTest {
  void run() override {
    Summer summer(*this, *form, ocltst::element_type<cl_int>, kGroup, Summer::Context::kOwn);
    expect_sum(summer, std::vector<cl_int>(256, 1));
    summer.release();
  }
};
OCLTST_TEST(Ones, .rule = kOnesRule);

// Each sub-test pays for a build, so it sums several sizes. `--param n=N` picks out one.
class RandomSum : public SumTest {
 protected:
  TypeAxis<cl_int, cl_uint, cl_long, cl_float, cl_double> type{this, "type"};

  void expect_sums(size_t group, const std::function<Sizes(size_t group)>& sizes) {
    Summer summer(*this, *form, *type, group);
    for (const size_t size : sizes(summer.group_size())) {
      type.visit([&]<class T>() { expect_sum(summer, exactly_summable<T>(size)); });
    }
    summer.release();
  }
};

class Sum : public RandomSum {
  using SizesFor = Sizes (*)(size_t group);
  Axis<SizesFor> sizes{this,
                       "sizes",
                       {{"group_edges", around_groups},
                        {"powers_of_two", [](size_t) { return around_powers_of_two(4, 1 << 19); }},
                        {"n16777216", [](size_t) { return Sizes{kLargest}; }}}};

  void run() override { expect_sums(kGroup, *sizes); }
};
OCLTST_TEST(Sum, .rule = kOnesRule);

class SumLargeEdges : public RandomSum {
  void run() override {
    expect_sums(kGroup, [](size_t) { return around_powers_of_two(1 << 20, kLargest); });
  }
};
OCLTST_TEST(SumLargeEdges, .tags = {"slow"}, .timeout = 300, .rule = kOnesRule);

class SumOfN : public RandomSum {
  Param<size_t> n{this, "n", 100003, 1, 1 << 30};

  void run() override {
    expect_sums(kGroup, [&](size_t) { return Sizes{*n}; });
  }
};
OCLTST_TEST(SumOfN, .rule = kOnesRule);

// Groups that do not halve evenly, that end within a sub-group, or that are as large as they can be.
class SumWithGroupSize : public SumTest {
  Axis<size_t> group{this, "group", {1, 3, 65, {"largest", std::numeric_limits<size_t>::max()}}};

  void run() override {
    Summer summer(*this, *form, ocltst::element_type<cl_int>, *group);
    for (const size_t size : around_groups(summer.group_size()))
      expect_sum(summer, exactly_summable<cl_int>(size));
    summer.release();
  }
};
OCLTST_TEST(SumWithGroupSize, .rule = kOnesRule);

}  // namespace
}  // namespace reduction
