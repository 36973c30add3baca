#include "stable_hash.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>

namespace ocltst::base {

void StableHash::add_line(std::string_view line) {
  constexpr uint64_t prime = 0x100000001b3;
  for (const char character : line) state_ = (state_ ^ static_cast<uint8_t>(character)) * prime;
  state_ = (state_ ^ '\n') * prime;
}

std::string StableHash::text() const {
  std::array<char, 17> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64, state_);
  return digits.data();
}

}  // namespace ocltst::base
