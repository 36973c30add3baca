#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ocltst::protocol {

// Collects text of any length in bounded memory, by keeping its start and its end.
class CappedText {
 public:
  static constexpr size_t kept_at_each_end = size_t{32} * 1024;

  void append(std::string_view text);

  // The text, with a line that counts any bytes left out of its middle. Starts afresh.
  std::string take();

 private:
  std::string start_;
  std::string end_;
  size_t left_out_ = 0;
};

std::string capped(std::string_view text);

}  // namespace ocltst::protocol
