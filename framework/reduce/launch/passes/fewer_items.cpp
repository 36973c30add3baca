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
Sizes item_that_writes(const Sizes& grid, const LaunchMemory& output, uint64_t offset) {
  const Region cells = cells_of(output);
  const double share = (static_cast<double>(offset) + 0.5) / static_cast<double>(output.before.size());
  auto rest = output.image ? offset / bytes_per_cell(output)
                           : static_cast<uint64_t>(share * static_cast<double>(product_of(grid)));
  Sizes place(grid.size());
  for (size_t axis = 0; axis < grid.size(); ++axis) {
    const uint64_t length = output.image ? cells[axis] : grid[axis];
    place[axis] = std::min(rest % length, grid[axis] - 1);
    rest /= length;
  }
  return place;
}

// For each of that many parts of the output, from the middle on, the item of its worst value. Else the middle
// one.
std::vector<Sizes> likely_culprits(const LaunchSearch& search, uint64_t parts) {
  const Trial& trial = search.current();
  const Sizes& grid = trial.launch.global_size;
  const LaunchFailure& failure = search.checks().failure();
  const std::string* const right = search.checks().right_output(trial);
  if (!right) {
    Sizes middle = grid;
    for (uint64_t& place : middle) place /= 2;
    return {middle};
  }
  const replay::Index index = output_of(trial.launch);
  const LaunchMemory& output = trial.launch.memories[index];
  const std::string_view wrong = trial.memories_after(Run::suspect)->at(index);
  const uint64_t element = bytes_per_element(output);
  const uint64_t size = (wrong.size() / element / parts + 1) * element;
  std::vector<Sizes> places;
  for (uint64_t part = 0; part < parts; ++part) {
    const uint64_t start = std::min<uint64_t>((part + parts / 2) % parts * size, wrong.size());
    const Gap gap =
        failure.gap_between(output, std::string_view(*right).substr(start, size), wrong.substr(start, size));
    if (failure.is_wide(gap)) places.push_back(item_that_writes(grid, output, start + gap.offset));
  }
  return places;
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
  // Each alone, and then with its group.
  const auto only = [&](const std::vector<Sizes>& places) {
    std::vector<Trial> candidates;
    for (const bool keeps_group : {false, true}) {
      for (const Sizes& place : places) {
        candidates.push_back(search.changed([&](Launch& launch) {
          for (size_t axis = 0; axis < grid.size(); ++axis) {
            const uint64_t count = keeps_group ? group_size(launch, axis) : 1;
            keep_items(launch, axis, place[axis] / count * count, count);
          }
        }));
      }
    }
    return candidates;
  };
  constexpr uint64_t parts = 6;
  if (!search.has_faults() || !search.take_first_faultless(only(likely_culprits(search, parts)))) {
    std::vector<Sizes> places = likely_culprits(search, 1);
    places.emplace(places.begin(), grid.size());
    search.take_first(only(places));
  }
  for (size_t axis = grid.size(); axis-- > 0;) {
    while (halve(search, axis)) continue;
  }
  search.take_first({search.changed([](Launch& launch) { launch.global_offset.clear(); }),
                     search.changed([&](Launch& launch) { move_data_to_origin(launch, grid); })});
}

void take_out_dimensions(LaunchSearch& search, Source& /*source*/) {
  search.take_first({search.changed([](Launch& launch) {
    while (launch.global_size.size() > 1 && launch.global_size.back() == 1) {
      for (Sizes* sizes : {&launch.global_size, &launch.local_size, &launch.global_offset}) {
        if (!sizes->empty()) sizes->pop_back();
      }
    }
  })});
}

}  // namespace ocltst::reduce
