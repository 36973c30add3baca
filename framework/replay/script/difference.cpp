#include "difference.hpp"

#include <CL/cl_half.h>
#include <fmt/core.h>

#include <cmath>

#include <ocltst/trace/format/trace_format.hpp>

#include "comparison.hpp"

namespace ocltst::replay {
namespace {

using enum Scalar::Kind;

struct NamedScalar {
  std::string_view name;
  Scalar scalar;
};

constexpr NamedScalar named_scalars[] = {{"uchar", {unsigned_integer, 1}},
                                         {"char", {signed_integer, 1}},
                                         {"ushort", {unsigned_integer, 2}},
                                         {"short", {signed_integer, 2}},
                                         {"uint", {unsigned_integer, 4}},
                                         {"int", {signed_integer, 4}},
                                         {"ulong", {unsigned_integer, 8}},
                                         {"long", {signed_integer, 8}},
                                         {"half", {real, 2}},
                                         {"float", {real, 4}},
                                         {"double", {real, 8}}};

uint64_t bits_in(std::string_view bytes, size_t width) {
  return trace::load<uint64_t>(bytes.substr(0, width));
}

int64_t signed_bits_in(std::string_view bytes, size_t width) {
  const size_t unused = 64 - 8 * width;
  return static_cast<int64_t>(bits_in(bytes, width) << unused) >> unused;
}

bool is_gross(Scalar scalar, double expected, double actual) {
  if (scalar.kind != real) return std::abs(expected - actual) > 1 || scalar.width > 2;
  return error_between(expected, actual) > (scalar.width == sizeof(cl_half) ? 1e-2 : 1e-4);
}

}  // namespace

std::string Scalar::name() const {
  for (const NamedScalar& named : named_scalars) {
    if (named.scalar.kind == kind && named.scalar.width == width) return std::string(named.name);
  }
  return "uchar";
}

double Scalar::value(std::string_view bytes) const {
  if (kind == signed_integer) return static_cast<double>(signed_bits_in(bytes, width));
  if (kind != real) return static_cast<double>(bits_in(bytes, width));
  if (width == sizeof(cl_half)) return cl_half_to_float(trace::load<cl_half>(bytes));
  return width == sizeof(float) ? trace::load<float>(bytes) : trace::load<double>(bytes);
}

std::string Scalar::spelled(std::string_view bytes) const {
  if (kind == signed_integer) return std::to_string(signed_bits_in(bytes, width));
  if (kind != real) return std::to_string(bits_in(bytes, width));
  return width == sizeof(double) ? fmt::format("{}", value(bytes))
                                 : fmt::format("{}", static_cast<float>(value(bytes)));
}

Scalar scalar_named(std::string_view type) {
  type = type.substr(0, type.find_last_not_of("0123456789") + 1);
  const auto* const found = std::ranges::find(named_scalars, type, &NamedScalar::name);
  return found == std::end(named_scalars) ? Scalar() : found->scalar;
}

Scalar scalar_of_channel(uint64_t channel_type) {
  constexpr std::pair<uint64_t, std::string_view> channels[] = {
      {CL_UNORM_INT8, "uchar"},       {CL_UNSIGNED_INT8, "uchar"},    {CL_SNORM_INT8, "char"},
      {CL_SIGNED_INT8, "char"},       {CL_UNORM_INT16, "ushort"},     {CL_UNSIGNED_INT16, "ushort"},
      {CL_SNORM_INT16, "short"},      {CL_SIGNED_INT16, "short"},     {CL_UNSIGNED_INT32, "uint"},
      {CL_SIGNED_INT32, "int"},       {CL_HALF_FLOAT, "half"},        {CL_FLOAT, "float"},
      {CL_UNORM_SHORT_565, "ushort"}, {CL_UNORM_SHORT_555, "ushort"}, {CL_UNORM_INT_101010, "uint"}};
  for (const auto& [type, name] : channels) {
    if (type == channel_type) return scalar_named(name);
  }
  return {};
}

Scalar or_assumed(Scalar scalar, const Tolerance& tolerance) {
  return scalar.kind == unknown && tolerance.assumed_width != 0 ? Scalar{real, tolerance.assumed_width}
                                                                : scalar;
}

bool looks_like_floats(std::string_view bytes) {
  if (bytes.size() % sizeof(float) != 0) return false;
  size_t likely = 0;
  size_t unlikely = 0;
  for (; !bytes.empty(); bytes.remove_prefix(sizeof(float))) {
    const float size = std::abs(trace::load<float>(bytes));
    if (size != 0) ++(size > 1e-12F && size < 1e12F ? likely : unlikely);
  }
  return likely > 0 && unlikely <= likely / 100;
}

std::string Difference::spelled(uint64_t start) const {
  const auto number = [&](const std::array<char, 8>& bytes) {
    return scalar.spelled({bytes.data(), scalar.width});
  };
  std::string what = scalar.kind == unknown ? "bytes" : scalar.name() + " values";
  if (is_guessed) what = "values that look like floats";
  return fmt::format("{} of {} {} differ; first at {}: expected {}, got {}", wrong, count, what,
                     start + first, number(expected), number(actual));
}

double error_between(double expected, double actual) {
  if (expected == actual || (std::isnan(expected) && std::isnan(actual))) return 0;
  if (!std::isfinite(expected) || !std::isfinite(actual)) return INFINITY;
  return std::abs(expected - actual) / std::max(std::abs(expected), 1.0);
}

Difference difference_between(std::string_view expected, std::string_view actual, Scalar scalar,
                              const Tolerance& tolerance) {
  const bool is_assumed = scalar.kind == unknown && tolerance.assumed_width != 0;
  scalar = or_assumed(scalar, tolerance);
  if (expected.size() % scalar.width != 0) scalar = {};
  Difference found{.scalar = scalar, .count = expected.size() / scalar.width};
  if (expected == actual) return found;
  for (uint64_t place = 0; place < found.count; ++place) {
    const std::string_view wanted = expected.substr(place * scalar.width, scalar.width);
    const std::string_view got = actual.substr(place * scalar.width, scalar.width);
    if (wanted == got) continue;
    const double one = scalar.value(wanted);
    const double other = scalar.value(got);
    const double error = error_between(one, other);
    const bool may_be_integers =
        is_assumed && (std::isnan(one) || std::max(std::abs(one), std::abs(other)) < smallest_tolerated);
    if (scalar.kind == real && !may_be_integers && error <= tolerance.error) {
      ++found.tolerated;
      continue;
    }
    const bool is_far = may_be_integers || is_gross(scalar, one, other);
    if (found.wrong++ == 0 || (is_far && found.gross == 0)) {
      found.first = place;
      wanted.copy(found.expected.data(), scalar.width);
      got.copy(found.actual.data(), scalar.width);
    }
    found.gross += is_far ? 1 : 0;
    found.largest_error = std::max(found.largest_error, error);
  }
  return found;
}

}  // namespace ocltst::replay
