#include "group_test.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

std::string GroupTest::sub_group_options(size_t required_size) {
  require_feature("__opencl_c_subgroups");
  require_c_version(200);
  std::string options = newest_c_option() + " -D SUB_GROUPS=1";
  if (required_size == 0) return options;
  require(std::ranges::count(listed_sizes(), required_size) > 0,
          fmt::format("the device has no sub-groups of {}", required_size));
  return fmt::format("{} -D REQUIRED_SIZE={}", options, required_size);
}

std::string GroupTest::work_group_options() {
  require_c_version(200);
  return newest_c_option() + " -D SUB_GROUPS=0";
}

void GroupTest::require_non_uniform_groups() {
  require_version(2, 0);
  require(!has_version(3, 0) || device().getInfo<CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT>(),
          "the device has no non-uniform work-groups");
}

void GroupTest::require_shape(const cl::Kernel& launched, const Shape& shape) {
  for (size_t d = 0; d < shape.local.dimensions(); ++d) {
    if (shape.global.get()[d] % shape.local.get()[d] != 0) require_non_uniform_groups();
  }
  clc::require_group(*this, launched, shape.local);
}

std::vector<size_t> GroupTest::listed_sizes() {
  require_extension("cl_intel_required_subgroup_size");
  std::vector<size_t> sizes;
  device().getInfo(CL_DEVICE_SUB_GROUP_SIZES_INTEL, &sizes);
  return sizes;
}

std::vector<Team> GroupTest::teams_at(const std::vector<cl_uint4>& places) {
  std::vector<size_t> items(places.size());
  std::iota(items.begin(), items.end(), 0);
  std::ranges::stable_sort(items, {}, [&](size_t item) {
    return std::tuple(places[item].s[0], places[item].s[1], places[item].s[2]);
  });
  std::vector<Team> teams;
  for (const size_t item : items) {
    const auto [group, id, id_in_team, max_size] = places[item].s;
    const bool same_group = !teams.empty() && teams.back().group == group;
    if (!same_group || teams.back().id != id)
      teams.push_back({group, same_group ? teams.back().id + 1 : 0, max_size, {}});
    Team& team = teams.back();
    if (id != team.id || id_in_team != team.items.size() || id_in_team >= max_size) {
      fail(fmt::format(
          "work-item {} is number {} of at most {} in sub-group {}, where number {} in sub-group {} "
          "is the next of work-group {}",
          item, id_in_team, max_size, id, team.items.size(), team.id, group));
    }
    team.items.push_back(item);
  }
  return teams;
}
