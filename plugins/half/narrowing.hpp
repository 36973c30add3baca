// Rounding to a half, as conversions and stores both do it.
#pragma once

#include <span>

#include <ocltst/clc/conversions.hpp>
#include <ocltst/clc/mismatches.hpp>

#include "half_test.hpp"

// What a device may do besides rounding correctly.
struct Narrowing {
  // Notes each half that is not right for its value.
  void judge(std::string_view function, Rounding rounding, std::span<const double> values,
             std::span<const cl_half> halves, Mismatches& mismatches,
             ocltst::Where where = ocltst::Where::current()) const;

  bool defaults_to_nearest;  // Else toward zero.
  bool has_inf_nan;
  double flushes_below;
};

// Floats or doubles: the edges, and a sample of the ties between halves or, for `count` 0, all of them.
std::vector<double> reals_to_narrow(Type type, size_t count, ocltst::Random& random);

// For a buffer. The type must hold each value.
ocltst::Bytes bytes_of(Type type, std::span<const double> values);
