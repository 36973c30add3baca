#include "byte_set.hpp"

#include <iterator>

namespace ocltst::memcheck {
namespace {

// The first that ends after `offset`.
auto first_after(const std::vector<Range>& ranges, uint64_t offset) {
  return std::ranges::upper_bound(ranges, offset, {}, &Range::end);
}

}  // namespace

void ByteSet::append(Range range) {
  if (range.empty()) return;
  if (ranges_.empty() || range.begin > ranges_.back().end) return ranges_.push_back(range);
  ranges_.back().end = std::max(ranges_.back().end, range.end);
}

uint64_t ByteSet::count() const {
  uint64_t sum = 0;
  for (const Range range : ranges_) sum += range.size();
  return sum;
}

ByteSet ByteSet::moved(uint64_t distance) const {
  ByteSet result = *this;
  for (Range& range : result.ranges_) range = {range.begin + distance, range.end + distance};
  return result;
}

ByteSet ByteSet::thinned(size_t most) const {
  if (ranges_.size() <= most) return *this;
  ByteSet result;
  for (size_t index = 0; index < most; ++index)
    result.append(ranges_[index * (ranges_.size() - 1) / (most - 1)]);
  return result;
}

ByteSet ByteSet::copied(const ByteSet& source, const ByteSet& target) const {
  ByteSet in_stream;
  uint64_t passed = 0;
  for (const Range range : source.ranges_) {
    for (const ByteSet found = *this & range; const Range part : found.ranges_)
      in_stream.append({passed + part.begin - range.begin, passed + part.end - range.begin});
    passed += range.size();
  }
  ByteSet result;
  passed = 0;
  for (const Range range : target.ranges_) {
    for (const ByteSet found = in_stream & Range{passed, passed + range.size()};
         const Range part : found.ranges_)
      result.append({range.begin + part.begin - passed, range.begin + part.end - passed});
    passed += range.size();
  }
  return result;
}

ByteSet operator&(const ByteSet& left, const ByteSet& right) {
  if (left.ranges_.size() > right.ranges_.size()) return right & left;
  ByteSet result;
  for (const Range range : left.ranges_) {
    for (auto other = first_after(right.ranges_, range.begin);
         other != right.ranges_.end() && other->begin < range.end; ++other)
      result.append({std::max(range.begin, other->begin), std::min(range.end, other->end)});
  }
  return result;
}

ByteSet operator|(const ByteSet& left, const ByteSet& right) {
  std::vector<Range> all;
  std::ranges::merge(left.ranges_, right.ranges_, std::back_inserter(all), {}, &Range::begin, &Range::begin);
  ByteSet result;
  for (const Range range : all) result.append(range);
  return result;
}

ByteSet operator-(const ByteSet& left, const ByteSet& right) {
  ByteSet result;
  for (Range rest : left.ranges_) {
    for (auto other = first_after(right.ranges_, rest.begin);
         other != right.ranges_.end() && other->begin < rest.end; ++other) {
      result.append({rest.begin, other->begin});
      rest.begin = other->end;
    }
    result.append(rest);
  }
  return result;
}

}  // namespace ocltst::memcheck
