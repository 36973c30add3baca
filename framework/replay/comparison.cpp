#include "comparison.hpp"

#include <fmt/core.h>

#include <cmath>

#include <ocltst/api/trace_format.hpp>

namespace ocltst::replay {

template <typename Float>
void Comparison::add_differing(const char* actual, std::string_view expected) {
  for (size_t at = 0; at < expected.size(); at += sizeof(Float)) {
    const std::string_view wanted = expected.substr(at, sizeof(Float));
    const std::string_view got(actual + at, wanted.size());
    if (got == wanted) continue;
    const double x = trace::load<Float>(wanted);
    const double y = trace::load<Float>(got);
    if (wanted.size() == sizeof(Float) && tolerance_.error > 0 && std::isfinite(x) &&
        std::max(std::abs(x), std::abs(y)) >= smallest_tolerated &&
        std::abs(x - y) <= tolerance_.error * std::max(std::abs(x), 1.0)) {
      ++tolerated_;
      continue;
    }
    for (size_t byte = 0; byte < wanted.size(); ++byte) {
      if (got[byte] == wanted[byte] || differing_++ > 0) continue;
      first_offset_ = size_ + at + byte;
      first_ = fmt::format("first at {}: expected {:#04x}, got {:#04x}", first_offset_,
                           static_cast<uint8_t>(wanted[byte]), static_cast<uint8_t>(got[byte]));
      if (std::isnormal(x) && std::abs(x) >= smallest_tolerated && std::abs(x) < 1 / smallest_tolerated)
        first_ +=
            fmt::format(" (as {}s, {:.9g} and {:.9g})", tolerance_.is_for_doubles ? "double" : "float", x, y);
    }
  }
}

void Comparison::add(const char* actual, std::string_view expected) {
  if (std::string_view(actual, expected.size()) != expected)
    tolerance_.is_for_doubles ? add_differing<double>(actual, expected)
                              : add_differing<float>(actual, expected);
  size_ += expected.size();
}

std::string Comparison::difference() const {
  return differing_ == 0 ? "" : fmt::format("{} of {} bytes differ; {}", differing_, size_, first_);
}

}  // namespace ocltst::replay
