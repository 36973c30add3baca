#pragma once

#include <string>
#include <string_view>

#include "exchange.hpp"

namespace ocltst::replay {

// Any bits can be taken for a number. Those below this size are far more likely to be an integer.
inline constexpr double smallest_tolerated = 1e-20;

// Compares the data of one call, a run of bytes at a time.
class Comparison {
 public:
  explicit Comparison(Tolerance tolerance) : tolerance_(tolerance) {}

  void add(const char* actual, std::string_view expected);

  uint64_t size() const { return size_; }
  uint64_t tolerated() const { return tolerated_; }
  uint64_t first_offset() const { return first_offset_; }
  // Empty if there is none.
  std::string difference() const;

 private:
  template <typename Float>
  void add_differing(const char* actual, std::string_view expected);

  Tolerance tolerance_;
  uint64_t size_ = 0;
  uint64_t differing_ = 0;
  uint64_t tolerated_ = 0;
  uint64_t first_offset_ = 0;
  std::string first_;
};

}  // namespace ocltst::replay
