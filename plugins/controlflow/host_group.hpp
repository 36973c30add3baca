// Runs a work-group on the host. Its work-items take turns, each from one barrier to the next.
#pragma once

#include <array>
#include <cstddef>
#include <functional>

namespace controlflow {

inline constexpr size_t kLargestGroup = 1024;

// The groups lie side by side in the first dimension.
struct Grid {
  size_t items() const { return local[0] * local[1] * local[2]; }

  std::array<size_t, 3> local{};
  size_t groups = 0;
};

struct WorkItem {
  Grid grid;
  size_t group = 0;
  std::array<size_t, 3> id{};
};

// Throws std::logic_error if the work-items do not all meet the same barriers.
void run_group(const Grid& grid, size_t group, const std::function<void()>& body);

// These two are for `body`.
const WorkItem& this_item();
void wait_at_barrier(int line);

}  // namespace controlflow
