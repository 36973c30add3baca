#include "comparison.hpp"

#include <fmt/core.h>

#include <cmath>

#include "difference.hpp"

namespace ocltst::replay {
namespace {

double real_at(const char* bytes, size_t width) {
  return Scalar{Scalar::Kind::real, static_cast<uint8_t>(width)}.value({bytes, width});
}

std::string as_reals(size_t width, double expected, double actual) {
  const char* const type = width == sizeof(cl_half) ? "halves"
                           : width == sizeof(float) ? "floats"
                                                    : "doubles";
  return fmt::format(" (as {}, {:.9g} and {:.9g})", type, expected, actual);
}

}  // namespace

const FloatRun* Comparison::run_at(uint64_t offset) {
  while (!floats_.empty() && floats_[0].end <= offset) floats_ = floats_.subspan(1);
  return !floats_.empty() && floats_[0].begin <= offset ? floats_.data() : nullptr;
}

bool Comparison::is_close(const FloatRun& run, double expected, double actual) const {
  if (std::isnan(expected)) return std::isnan(actual) && !run.is_assumed;
  if (run.is_assumed && std::max(std::abs(expected), std::abs(actual)) < smallest_tolerated) return false;
  return std::isfinite(expected) &&
         std::abs(expected - actual) <= tolerance_ * std::max(std::abs(expected), 1.0);
}

// For a byte that no tolerance covers.
std::string Comparison::remark_on(const char* actual, std::string_view expected, size_t at) const {
  if (tolerance_ > 0) return " (not known to be floats, so compared exactly)";
  at -= at % sizeof(float);
  if (at + sizeof(float) > expected.size()) return "";
  const double wanted = real_at(&expected[at], sizeof(float));
  const bool is_likely = std::abs(wanted) >= smallest_tolerated && std::abs(wanted) < 1 / smallest_tolerated;
  return is_likely ? as_reals(sizeof(float), wanted, real_at(actual + at, sizeof(float))) : "";
}

void Comparison::add_differing(const char* actual, std::string_view expected) {
  for (size_t at = 0; at < expected.size(); ++at) {
    if (actual[at] == expected[at]) continue;
    const FloatRun* run = run_at(size_ + at);
    const size_t start = run ? at - (size_ + at - run->begin) % run->width : 0;
    const bool is_float =
        run && start <= at && start + run->width <= std::min(expected.size(), run->end - size_);
    const double wanted = is_float ? real_at(&expected[start], run->width) : 0;
    const double got = is_float ? real_at(actual + start, run->width) : 0;
    if (is_float && is_close(*run, wanted, got)) {
      ++tolerated_;
      at = start + run->width - 1;
    } else if (differing_++ == 0) {
      first_offset_ = size_ + at;
      first_bytes_ = {expected[at], actual[at]};
      first_ = fmt::format("first at {}: expected {:#04x}, got {:#04x}{}", first_offset_,
                           static_cast<uint8_t>(expected[at]), static_cast<uint8_t>(actual[at]),
                           is_float ? as_reals(run->width, wanted, got) : remark_on(actual, expected, at));
    }
  }
}

void Comparison::add(const char* actual, std::string_view expected) {
  if (std::string_view(actual, expected.size()) != expected) add_differing(actual, expected);
  size_ += expected.size();
}

std::string Comparison::difference() const {
  return differing_ == 0 ? "" : fmt::format("{} of {} bytes differ; {}", differing_, size_, first_);
}

}  // namespace ocltst::replay
