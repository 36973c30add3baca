#pragma once

#include <span>
#include <string>
#include <string_view>

#include "script.hpp"

namespace ocltst::replay {

// Among data that is only said to be floats, values below this size are far more likely to be integers.
inline constexpr double smallest_tolerated = 1e-20;

// Compares the data of one call, a run of bytes at a time.
class Comparison {
 public:
  Comparison(std::span<const FloatRun> floats, double tolerance) : floats_(floats), tolerance_(tolerance) {}

  void add(const char* actual, std::string_view expected);

  uint64_t size() const { return size_; }
  uint64_t tolerated() const { return tolerated_; }
  uint64_t first_offset() const { return first_offset_; }
  // There: the expected and the actual one.
  std::pair<char, char> first_bytes() const { return first_bytes_; }
  // Empty if there is none.
  std::string difference() const;

 private:
  void add_differing(const char* actual, std::string_view expected);
  // Null if the byte is in none. The offsets must not go down.
  const FloatRun* run_at(uint64_t offset);
  bool is_close(const FloatRun& run, double expected, double actual) const;
  std::string remark_on(const char* actual, std::string_view expected, size_t at) const;

  std::span<const FloatRun> floats_;
  double tolerance_;
  uint64_t size_ = 0;
  uint64_t differing_ = 0;
  uint64_t tolerated_ = 0;
  uint64_t first_offset_ = 0;
  std::pair<char, char> first_bytes_;
  std::string first_;
};

}  // namespace ocltst::replay
