// How far the numbers in one memory are from those that it should hold.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "exchange.hpp"

namespace ocltst::replay {

// One number in memory. Data of no known type is taken as bytes.
struct Scalar {
  enum class Kind : uint8_t { unknown, unsigned_integer, signed_integer, real };

  Kind kind = Kind::unknown;
  uint8_t width = 1;

  // In OpenCL C.
  std::string name() const;
  // Of the one that the bytes start with.
  double value(std::string_view bytes) const;
  // With all the digits that tell it from any other.
  std::string spelled(std::string_view bytes) const;
};

// For a type of OpenCL C such as "float4", and for one channel of an image.
Scalar scalar_named(std::string_view type);
Scalar scalar_of_channel(uint64_t channel_type);
// What the user takes it for, if its type is not known.
Scalar or_assumed(Scalar scalar, const Tolerance& tolerance);
// Whether nearly all words are floats of an everyday size, as few other data are.
bool looks_like_floats(std::string_view bytes);

struct Difference {
  Scalar scalar;
  bool is_guessed = false;
  uint64_t count = 0;  // All that were compared.
  uint64_t wrong = 0;
  uint64_t tolerated = 0;  // They differ, and are not among the wrong.
  uint64_t gross = 0;      // Those of the wrong that rounding could hardly explain.
  uint64_t first = 0;      // The place of the first that is gross, or else wrong.
  std::array<char, 8> expected{};
  std::array<char, 8> actual{};
  double largest_error = 0;  // As a tolerance counts it.

  // Such as "3 of 64 floats differ; first at 5: expected 1, got 2". Places count from `start`.
  std::string spelled(uint64_t start = 0) const;
};

// What --tolerance must be for the two to pass. It is infinite where no tolerance will do.
double error_between(double expected, double actual);

// Both have one size. Any NaN matches any other, and a zero one of either sign.
Difference difference_between(std::string_view expected, std::string_view actual, Scalar scalar,
                              const Tolerance& tolerance);

}  // namespace ocltst::replay
