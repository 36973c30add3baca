#include "narrowing.hpp"

#include <ocltst/clc/half_forms.hpp>

namespace {

template <class Real>
std::vector<double> ties_and_ends(size_t count, ocltst::Random& random) {
  using Limits = std::numeric_limits<Real>;
  // Its payload lies below the bits that a half keeps.
  const Type type = ocltst::element_type<Real>;
  const double faint_nan = ocltst::real_of(type, ocltst::nearest_bits(type, HUGE_VAL) + 1);
  std::vector<double> values{Limits::denorm_min(), -Limits::denorm_min(), Limits::min(), -Limits::min(),
                             Limits::max(),        -Limits::max(),        faint_nan};
  for (cl_half below = 0; count == 0 && below <= 0x7bff; ++below) add_around_tie<Real>(values, below);
  if (count == 0) count = (values.size() / (64 * kEveryWidth) + 2) * 64 * kEveryWidth;
  const auto rest = hard_to_round<Real>(count - values.size(), random);
  values.insert(values.end(), rest.begin(), rest.end());
  return values;
}

}  // namespace

void Narrowing::judge(std::string_view function, Rounding rounding, std::span<const double> values,
                      std::span<const cl_half> halves, Mismatches& mismatches, ocltst::Where where) const {
  const std::array modes{defaults_to_nearest ? CL_HALF_RTE : CL_HALF_RTZ, CL_HALF_RTE, CL_HALF_RTZ,
                         CL_HALF_RTP, CL_HALF_RTN};
  const cl_half_rounding_mode mode = modes[static_cast<size_t>(rounding)];
  for (size_t i = 0; i < values.size(); ++i) {
    const cl_half expected = cl_half_from_double(values[i], mode);
    if (halves[i] == expected) continue;
    const double size = std::abs(values[i]), got = cl_half_to_float(halves[i]);
    if (std::isnan(size) && std::isnan(got)) continue;
    if (!has_inf_nan && !(size <= 65504)) continue;
    if (got == 0 && size > 0 && size < flushes_below) continue;
    mismatches.add(is_edge(kHalf, expected),
                   fmt::format("{} of {}: expected {}, got {}", function,
                               spell(kDouble, std::bit_cast<uint64_t>(values[i])), spell(kHalf, expected),
                               spell(kHalf, halves[i])),
                   where);
  }
}

std::vector<double> reals_to_narrow(Type type, size_t count, ocltst::Random& random) {
  return type.lane() == kFloat ? ties_and_ends<float>(count, random) : ties_and_ends<double>(count, random);
}

ocltst::Bytes bytes_of(Type type, std::span<const double> values) {
  ocltst::Bytes bytes(values.size() * type.lane_size);
  for (size_t i = 0; i < values.size(); ++i) {
    const uint64_t bits =
        type.is_float() ? ocltst::nearest_bits(type, values[i]) : bits_of(type, Wide(values[i]));
    std::memcpy(&bytes[i * type.lane_size], &bits, type.lane_size);
  }
  return bytes;
}
