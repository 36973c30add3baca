// Sets of byte offsets.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ocltst::memcheck {

struct Range {
  uint64_t begin = 0;
  uint64_t end = 0;

  uint64_t size() const { return end - begin; }
  bool empty() const { return end <= begin; }
  bool overlaps(Range other) const { return std::max(begin, other.begin) < std::min(end, other.end); }
  bool operator==(const Range&) const = default;
};

class ByteSet {
 public:
  ByteSet() = default;
  ByteSet(Range range) { append(range); }

  // The range may not begin before the last one does.
  void append(Range range);

  const std::vector<Range>& ranges() const { return ranges_; }
  bool empty() const { return ranges_.empty(); }
  uint64_t first() const { return ranges_.front().begin; }
  // From the first byte to the last.
  Range hull() const { return empty() ? Range() : Range{first(), ranges_.back().end}; }
  uint64_t count() const;
  bool covers(const ByteSet& other) const { return (other - *this).empty(); }

  // The distance may wrap around, to move it down.
  ByteSet moved(uint64_t distance) const;
  // No more than `most` of its ranges, spread evenly from the first to the last.
  ByteSet thinned(size_t most) const;
  // Those bytes of `target` that get these, when the bytes of `source` are copied to it in order.
  ByteSet copied(const ByteSet& source, const ByteSet& target) const;

  friend ByteSet operator&(const ByteSet& left, const ByteSet& right);
  friend ByteSet operator|(const ByteSet& left, const ByteSet& right);
  friend ByteSet operator-(const ByteSet& left, const ByteSet& right);
  bool operator==(const ByteSet&) const = default;

 private:
  std::vector<Range> ranges_;  // In order, and apart.
};

}  // namespace ocltst::memcheck
