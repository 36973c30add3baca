// The exact math functions of OpenCL C that C lacks.
#pragma once

#include <cmath>

namespace clc {

inline double maxmag(double x, double y) {
  return std::abs(x) > std::abs(y) ? x : std::abs(y) > std::abs(x) ? y : std::fmax(x, y);
}

inline double minmag(double x, double y) {
  return std::abs(x) < std::abs(y) ? x : std::abs(y) < std::abs(x) ? y : std::fmin(x, y);
}

}  // namespace clc
