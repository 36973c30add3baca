// Ranges of addresses that do not overlap, each with a value. Not thread-safe.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <ranges>

namespace ocltst::common {

template <typename Value>
class RangeMap {
 public:
  struct Range {
    uint64_t start;
    uint64_t size;
    Value value;
  };

  // In the place of every range that it overlaps. An empty range counts as one byte.
  void assign(uint64_t start, uint64_t size, Value value) {
    size = std::max<uint64_t>(size, 1);
    while (const Range* old = find(start, size)) erase(old->start);
    ranges_.insert_or_assign(start, Range{start, size, std::move(value)});
  }

  void erase(uint64_t start) { ranges_.erase(start); }
  void clear() { ranges_.clear(); }

  // The last range that overlaps these bytes, or null.
  const Range* find(uint64_t start, uint64_t size = 1) const {
    if (size == 0) return nullptr;
    const auto after = ranges_.upper_bound(start + std::min(size - 1, ~start));
    if (after == ranges_.begin()) return nullptr;
    const Range& last = std::prev(after)->second;
    return last.start >= start || start - last.start < last.size ? &last : nullptr;
  }

  // In the order of their addresses.
  auto all() const { return std::views::values(ranges_); }

 private:
  std::map<uint64_t, Range> ranges_;
};

}  // namespace ocltst::common
