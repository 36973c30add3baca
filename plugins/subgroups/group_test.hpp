// What the tests of this module share.
#pragma once

#include <ocltst/clc/ranges.hpp>
#include <ocltst/sdk/test.hpp>

struct Shape {
  const char* label;
  cl::NDRange global;
  cl::NDRange local;
};

// Sub-groups of any power of two up to 128 fill the first. In the second, the last of each group is partial.
inline const Shape kWhole{"whole", {128 * 16}, {128}};
inline const Shape kPartial{"partial", {77 * 16}, {77}};
inline const Shape kSmall{"small", {3 * 16}, {3}};
inline const Shape kPlanes{"2d", {16 * 4, 6 * 4}, {16, 6}};
inline const Shape kBoxes{"3d", {7 * 3, 5 * 2, 3 * 3}, {7, 5, 3}};
// The last work-groups in each dimension are smaller.
inline const Shape kEdge{"edge", {96 * 15 + 43}, {96}};
inline const Shape kPlaneEdges{"2d_edges", {16 * 3 + 5, 6 * 3 + 4}, {16, 6}};
inline const Shape kBoxEdges{"3d_edges", {8 * 2 + 3, 4 * 2 + 1, 3 + 2}, {8, 4, 3}};

inline constexpr std::array<size_t, 5> kRequiredSizes{4, 8, 16, 32, 64};

using clc::volume;

// The work-items of one sub-group, or in a test of work-groups, of one work-group.
struct Team {
  size_t group = 0;
  size_t id = 0;  // In the work-group.
  size_t max_size = 0;
  std::vector<size_t> items;  // Their linear global ids, in the order of their ids in the team.
};

class GroupTest : public ocltst::Test {
 protected:
  // The build options for place.clh. Each skips if the device lacks what it stands for.
  std::string sub_group_options(size_t required_size = 0);
  std::string work_group_options();

  void require_non_uniform_groups();
  void require_shape(const cl::Kernel& launched, const Shape& shape);
  // The sizes of cl_intel_required_subgroup_size.
  std::vector<size_t> listed_sizes();

  // From what each work-item's place() gave, in order. Fails unless the ids have no gaps and no doubles.
  std::vector<Team> teams_at(const std::vector<cl_uint4>& places);
};
