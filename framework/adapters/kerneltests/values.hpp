// The numbers in a kernel test: their bytes, and how they are compared.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <ocltst/sdk/element.hpp>

namespace ocltst::kerneltests {

struct Allowance {
  uint64_t whole = 0;  // For integers.
  double real = 0;
  bool in_ulps = false;
};

// `count` elements of a type. They cost no memory until they are laid out.
struct Values {
  enum Fill { kPattern, kRandom, kNull };

  uint64_t size() const { return count * type.size(); }

  ElementType type;
  uint64_t count = 1;
  Fill fill = kPattern;
  Bytes pattern;  // Lanes with no padding, repeated as often as it takes.
  Allowance tolerance;
  size_t line = 0;
};

// The bits of one lane. Throws std::invalid_argument if `word` is no such number.
uint64_t parse_lane(std::string_view word, ElementType type);
uint64_t parse_count(std::string_view word);
double parse_real(std::string_view word);
void append_lane(Bytes& bytes, uint64_t bits, ElementType type);

// The pattern as the device sees it.
Bytes laid_out(const Values& values);

// What an output holds before the kernel runs: in each lane, something that is not expected.
Bytes poison_for(const Values& expected);

// How `actual` differs from `expected`, or nothing. `poisoned` says that it started as poison_for(expected).
std::optional<std::string> difference(const Bytes& actual, const Values& expected, bool poisoned);

struct WrongLane {
  size_t offset;
  uint64_t wanted;
  std::function<bool(uint64_t)> is_right;
};

std::optional<WrongLane> first_wrong_lane(const Bytes& actual, const Values& expected);

}  // namespace ocltst::kerneltests
