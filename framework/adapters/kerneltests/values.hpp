// The numbers in a kernel test: their types, their bytes, and how they are compared.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::kerneltests {

using Bytes = std::vector<uint8_t>;

struct Type {
  enum Kind { kUnsigned, kSigned, kFloat };

  // "float4", in lower case.
  static std::optional<Type> named(std::string_view name);

  // A vector of three takes the room of four.
  size_t size() const { return lane_size * (lanes == 3 ? 4 : lanes); }
  std::string name() const;

  std::string_view lane_name;
  Kind kind = kUnsigned;
  size_t lane_size = 1;
  size_t lanes = 1;
};

struct Allowance {
  uint64_t whole = 0;  // For integers.
  double real = 0;
  bool in_ulps = false;
};

// `count` elements of a type. They cost no memory until they are laid out.
struct Values {
  enum Fill { kPattern, kRandom, kNull };

  uint64_t size() const { return count * type.size(); }

  Type type;
  uint64_t count = 1;
  Fill fill = kPattern;
  Bytes pattern;  // Lanes with no padding, repeated as often as it takes.
  Allowance tolerance;
  size_t line = 0;
};

// The bits of one lane. Throws std::invalid_argument if `word` is no such number.
uint64_t parse_lane(std::string_view word, Type type);
double parse_real(std::string_view word);
void append_lane(Bytes& bytes, uint64_t bits, Type type);

// The pattern as the device sees it.
Bytes laid_out(const Values& values);

// What an output holds before the kernel runs: in each lane, something that is not expected.
Bytes poison_for(const Values& expected);

// How `actual` differs from `expected`, or nothing. `poisoned` says that it started as poison_for(expected).
std::optional<std::string> difference(const Bytes& actual, const Values& expected, bool poisoned);

}  // namespace ocltst::kerneltests
