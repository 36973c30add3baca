#include "../memories.hpp"
#include "launch_passes.hpp"

namespace ocltst::reduce {
namespace {

using Sizes = std::vector<uint64_t>;

uint64_t group_size(const Launch& launch, size_t axis) {
  return launch.local_size.empty() ? 1 : launch.local_size[axis];
}

// The items from `start` on keep their global ids.
void keep_items(Launch& launch, size_t axis, uint64_t start, uint64_t count) {
  launch.global_size[axis] = std::min(count, launch.global_size[axis] - start);
  if (!launch.local_size.empty()) launch.local_size[axis] = std::min(launch.local_size[axis], count);
  if (start == 0) return;
  launch.global_offset.resize(launch.global_size.size());
  launch.global_offset[axis] += start;
}

// Most kernels lay their output out as their items are.
Sizes likely_culprit(const LaunchSearch& search) {
  const Trial& trial = search.current();
  const Sizes& grid = trial.launch.global_size;
  Sizes place(grid.size());
  const std::string* const right = search.checks().right_output(trial);
  if (!right) return place;
  const replay::Index index = output_of(trial.launch);
  const LaunchMemory& output = trial.launch.memories[index];
  const uint64_t offset = search.checks()
                              .failure()
                              .gap_between(output, *right, trial.memories_after(Run::suspect)->at(index))
                              .offset;
  const Region cells = cells_of(output);
  const double share = (static_cast<double>(offset) + 0.5) / static_cast<double>(right->size());
  auto rest = output.image ? offset / bytes_per_cell(output)
                           : static_cast<uint64_t>(share * static_cast<double>(product_of(grid)));
  for (size_t axis = 0; axis < grid.size(); ++axis) {
    const uint64_t length = output.image ? cells[axis] : grid[axis];
    place[axis] = std::min(rest % length, grid[axis] - 1);
    rest /= length;
  }
  return place;
}

// So that the items need no offset to find the same data, if that is laid out as `grid`.
void move_data_to_origin(Launch& launch, const Sizes& grid) {
  for (LaunchMemory& memory : launch.memories) {
    if (!memory.image && memory.before.size() % product_of(grid) != 0) continue;
    uint64_t stride = memory.image ? bytes_per_cell(memory) : memory.before.size() / product_of(grid);
    uint64_t bytes = 0;
    for (size_t axis = 0; axis < launch.global_offset.size(); ++axis) {
      bytes += launch.global_offset[axis] * stride;
      stride *= memory.image ? cells_of(memory)[axis] : grid[axis];
    }
    std::ranges::rotate(memory.before,
                        memory.before.begin() + static_cast<ptrdiff_t>(bytes % memory.before.size()));
  }
  launch.global_offset.clear();
}

bool halve(LaunchSearch& search, size_t axis) {
  const Launch& launch = search.current().launch;
  const uint64_t size = launch.global_size[axis];
  if (size == 1) return false;
  const uint64_t unit = size > group_size(launch, axis) ? group_size(launch, axis) : 1;
  const uint64_t half = (size / unit + 1) / 2 * unit;
  return search.take_first({search.changed([&](Launch& other) { keep_items(other, axis, 0, half); }),
                            search.changed([&](Launch& other) { keep_items(other, axis, half, half); })});
}

}  // namespace

void take_out_items(LaunchSearch& search, Source& /*source*/) {
  const Sizes grid = search.current().launch.global_size;
  if (grid.empty() || product_of(grid) == 0) return;
  const auto only = [&](const Sizes& place, bool keeps_group) {
    return search.changed([&](Launch& launch) {
      for (size_t axis = 0; axis < grid.size(); ++axis) {
        const uint64_t count = keeps_group ? group_size(launch, axis) : 1;
        keep_items(launch, axis, place[axis] / count * count, count);
      }
    });
  };
  const Sizes origin(grid.size());
  const Sizes culprit = likely_culprit(search);
  search.take_first({only(origin, false), only(culprit, false), only(origin, true), only(culprit, true)});
  for (size_t axis = grid.size(); axis-- > 0;) {
    while (halve(search, axis)) continue;
  }
  if (search.current().launch.global_offset.empty()) return;
  search.take_first({search.changed([](Launch& launch) { launch.global_offset.clear(); }),
                     search.changed([&](Launch& launch) { move_data_to_origin(launch, grid); })});
}

}  // namespace ocltst::reduce
