// The forms of vload_half and vstore_half, and where in memory each keeps its halves.
#pragma once

#include <fmt/core.h>

#include "conversions.hpp"

namespace clc {

struct HalfForm {
  const char* label;
  cl_uint width;
  bool aligned = false;

  // The other functions get a pointer that is aligned only for one half.
  cl_uint shift() const { return aligned ? 0 : 1; }
  size_t stride() const { return aligned && width == 3 ? 4 : width; }
  // Where the i-th float belongs among the halves.
  size_t place(size_t i) const { return shift() + i / width * stride() + i % width; }

  // "vstorea_half4_rte", for the verb "vstore".
  std::string function(std::string_view verb, Rounding rounding = Rounding::kDefault) const {
    return fmt::format("{}{}_{}{}", verb, aligned ? "a" : "", kHalf.vector(width).name(),
                       suffix_of(rounding));
  }
};

inline constexpr HalfForm kHalfForms[] = {
    {"half", 1},           {"half2", 2},          {"half3", 3},           {"half4", 4},
    {"half8", 8},          {"half16", 16},        {"aligned2", 2, true},  {"aligned3", 3, true},
    {"aligned4", 4, true}, {"aligned8", 8, true}, {"aligned16", 16, true}};

// Adds the tie between a finite half and the next, that next half, and their neighbours, with both signs.
template <class Real>
void add_around_tie(std::vector<double>& values, cl_half below) {
  const Real low = cl_half_to_float(below), high = below == 0x7bff ? 65536 : cl_half_to_float(below + 1);
  const Real tie = (low + high) / 2;
  for (const Real value : {std::nextafter(tie, low), tie, std::nextafter(tie, high),
                           std::nextafter(high, low), high, std::nextafter(high, 2 * high)}) {
    values.push_back(value);
    values.push_back(-value);
  }
}

// What is hard to round to a half: special values, the ends of the denormals and of the range, and random
// ties.
template <class Real>
std::vector<double> hard_to_round(size_t count, ocltst::Random& random) {
  std::vector<double> values{0.0, -0.0, HUGE_VAL, -HUGE_VAL, NAN, 0x1p20, -0x1p20, 0x1p-40, -0x1p-40};
  const std::array edges{0x0000, 0x0001, 0x03ff, 0x0400, 0x3bff, 0x3c00, 0x7bfe, 0x7bff};
  for (size_t i = 0; values.size() < count; ++i)
    add_around_tie<Real>(values, i < edges.size() ? edges[i] : random.between(0, 0x7bff));
  values.resize(count);
  return values;
}

}  // namespace clc
