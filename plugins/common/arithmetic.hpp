// What a device promises of floating-point arithmetic, which decides whether a result is exact.
#pragma once

#include <CL/cl.h>

#include <cfloat>
#include <cmath>

#include <ocltst/sdk/lane_bits.hpp>

#include "types.hpp"

namespace clc {

// Holds every value of every scalar type.
using Exact = long double;
static_assert(LDBL_MANT_DIG >= 64);

// By default, the least that the full profile allows. A result that is exact then is the same on every device
// of that profile.
struct Arithmetic {
  static constexpr cl_device_fp_config kIeee = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM;

  bool has(Type type, cl_device_fp_config flag) const {
    return ((type.lane_size == 2 ? halves : type.lane_size == 4 ? floats : kIeee) & flag) != 0;
  }

  // Whether the device takes and gives a value of this magnitude in the type, with no right to change it.
  bool holds(Type type, Exact value) const {
    if (!type.is_float()) return true;
    const ocltst::RealFormat format = ocltst::format_of(type);
    if (!(std::abs(value) <= format.largest)) return has(type, CL_FP_INF_NAN);
    return value == 0 || std::abs(value) >= format.least_normal || has(type, CL_FP_DENORM);
  }

  cl_device_fp_config halves = CL_FP_INF_NAN;
  cl_device_fp_config floats = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
  bool embedded = false;       // A zero may then always be positive.
  bool saturates_nan = false;  // To 0, which before OpenCL 3.1 is only advice.
};

}  // namespace clc
