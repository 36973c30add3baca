// Asks a test's device what the references need to know.
#pragma once

#include <ocltst/sdk/requirements.hpp>

#include "arithmetic.hpp"

namespace clc {

inline Arithmetic arithmetic_of(ocltst::Requirements& test) {
  return {.halves = test.has_type(kHalf) ? test.device().getInfo<CL_DEVICE_HALF_FP_CONFIG>() : 0,
          .floats = test.device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>(),
          .embedded = test.is_embedded_profile(),
          .saturates_nan = test.has_version(3, 1)};
}

}  // namespace clc
