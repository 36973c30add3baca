#include "tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include "vectorised.hpp"

namespace accuracy {
namespace {

constexpr float kInDoubt = INFINITY;
constexpr double kReferenceError = 1e-3;  // In ulps.

// Gives each result's error where the fast reference shows it to be allowed, and kInDoubt elsewhere. Returns
// the largest. It has no branches, so that it vectorises.
ACCURACY_VECTORISED float screen(const Block& block, const float* __restrict results,
                                 float* __restrict errors, double clearly_within, double flushed_below,
                                 double largest_x) {
  constexpr int64_t kExponent = int64_t{0x7ff} << 52;
  int32_t largest = 0;
  for (size_t i = 0; i < kBlock; ++i) {
    const double reference = block.reference[i];
    const double actual = results[i];
    const double rounded = static_cast<float>(reference);
    const double size = std::abs(reference);
    // Next to a power of two the precise result may lie on either side, so take the smaller ulp.
    const double clamped = std::min(std::max(size * (1 - 0x1p-40), 0x1p-126), 0x1p127);
    const auto power = std::bit_cast<int64_t>(clamped) & kExponent;
    const double error =
        std::abs(actual - reference) * std::bit_cast<double>((int64_t{2 * 1023 + 23} << 52) - power);
    const bool ulp_unsure = size * (1 + 0x1p-40) >= std::bit_cast<double>(power) * 2;

    double outcome = kInDoubt;
    outcome = error < clearly_within && size != 0 ? error : outcome;
    outcome = ulp_unsure && error > 1 ? kInDoubt : outcome;
    const double if_rounded = error <= 1 ? std::min(error, 0.5) : 0;
    outcome = std::bit_cast<int64_t>(actual) == std::bit_cast<int64_t>(rounded) ? if_rounded : outcome;
    outcome = std::isnan(actual) && std::isnan(reference) ? 0 : outcome;
    outcome = actual == 0 && size != 0 && size < flushed_below ? 0 : outcome;
    outcome = std::abs(block.x[i]) > largest_x ? 0 : outcome;
    errors[i] = static_cast<float>(outcome);
    largest = std::max(largest, std::bit_cast<int32_t>(errors[i]));
  }
  return std::bit_cast<float>(largest);
}

ACCURACY_VECTORISED bool all_rounded(const Block& block, const float* results) {
  int32_t differences = 0;
  for (size_t i = 0; i < kBlock; ++i) {
    const auto rounded = static_cast<float>(block.reference[i]);
    const int32_t different = std::bit_cast<int32_t>(rounded) ^ std::bit_cast<int32_t>(results[i]);
    differences |= std::isnan(rounded) && std::isnan(results[i]) ? 0 : different;
  }
  return differences == 0;
}

// The same as screen(), for one half. There are too few of them to need more speed.
float screen_half(double reference, double actual, double limit, bool flushes) {
  if (std::isnan(reference) && std::isnan(actual)) return 0;
  const double size = std::abs(reference);
  if (flushes && actual == 0 && size != 0 && size < 0x1p-14 * (1 - 0x1p-30)) return 0;
  if (std::signbit(reference) != std::signbit(actual)) return kInDoubt;
  if (size == 0 || size >= 0x1p16) return std::abs(actual) == (size == 0 ? 0 : INFINITY) ? 0 : kInDoubt;
  constexpr int64_t kExponent = int64_t{0x7ff} << 52;
  const auto power = std::bit_cast<int64_t>(std::max(size * (1 - 0x1p-40), 0x1p-14)) & kExponent;
  const double error = std::abs(actual - reference) * 0x1p10 / std::bit_cast<double>(power);
  return error < limit - kReferenceError ? static_cast<float>(error) : kInDoubt;
}

uint64_t bits_at(clc::Type type, const void* lanes, size_t index) {
  if (type == clc::kHalf) return static_cast<const uint16_t*>(lanes)[index];
  if (type == clc::kFloat) return std::bit_cast<uint32_t>(static_cast<const float*>(lanes)[index]);
  return std::bit_cast<uint64_t>(static_cast<const double*>(lanes)[index]);
}

void load(Block& block, const Arguments* listed, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    block.x[i] = listed[i][0];
    block.y[i] = listed[i][1];
    block.z[i] = listed[i][2];
  }
}

}  // namespace

bool has_fast_reference(const Judge& judge) {
  const bool rounds_otherwise = judge.arithmetic().toward_zero && judge.function().has(kDeviceRounding);
  return judge.arithmetic().precision != Precision::kDouble && judge.function().fast != nullptr &&
         !rounds_otherwise;
}

void keep_constrained(const Judge& judge, Inputs& inputs) {
  const Function& function = judge.function();
  Block block{.lanes = sleef::widest_lanes()};
  size_t kept = 0;
  for (size_t i = 0; i < inputs.count; ++i) {
    if (function.fast != nullptr && i % kBlock == 0) {
      load(block, &inputs.listed[i], std::min(kBlock, inputs.count - i));
      function.fast(block);
    }
    const Arguments at = inputs.listed[i];
    const long double reference =
        function.fast != nullptr ? block.reference[i % kBlock] : function.exact(at, Precision::kFloat);
    if (!judge.if_relaxed_allows(at, NAN, reference)) inputs.listed[kept++] = at;
  }
  inputs.listed.resize(inputs.count = kept);
}

size_t Tally::bin_of(double x) {
  const int biased = static_cast<int>(std::bit_cast<uint64_t>(x) >> 52 & 0x7ff);
  const size_t exponent = std::clamp(biased - 1023 + 127, 0, 255);
  return std::signbit(x) ? kBins / 2 - 1 - exponent : kBins / 2 + exponent;
}

void Tally::add(const Inputs& inputs, const void* results) {
  const Precision precision = judge_.arithmetic().precision;
  const clc::Type type = type_of(precision);
  const uint64_t poison = ocltst::poisoned<uint64_t>(1)[0] & type.lane_mask();
  const bool screened = !inputs.special && has_fast_reference(judge_);
  Block block{.lanes = sleef::widest_lanes(), .precision = precision};
  std::array<float, kBlock> errors;
  errors.fill(kInDoubt);

  for (size_t start = 0; start < inputs.count && !seen_enough(); start += kBlock) {
    const size_t count = std::min(kBlock, inputs.count - start);
    judged_ += count;
    if (inputs.spread) {
      inputs.spread->fill(block, start);
    } else {
      load(block, &inputs.listed[start], count);
    }
    if (screened) {
      judge_.function().fast(block);
      if (precision == Precision::kHalf) {
        screen_halves(block, static_cast<const cl_half*>(results) + start, errors.data());
      } else if (screen_floats(block, inputs.spread.has_value(), static_cast<const float*>(results) + start,
                               errors.data())) {
        continue;
      }
    }
    for (size_t i = 0; i < count; ++i) {
      const Arguments at = {block.x[i], block.y[i], block.z[i]};
      const uint64_t bits = bits_at(type, results, start + i);
      const double actual = ocltst::real_of(type, bits);
      const Verdict verdict = errors[i] == kInDoubt
                                  ? verdict_in_doubt(at, actual, screened ? &block.reference[i] : nullptr)
                                  : Verdict{true, errors[i]};
      wrong_ += !verdict.allowed;
      poisoned_ += !verdict.allowed && bits == poison;
      note({at, actual, verdict, !verdict.allowed && judge_.is_at_edge(at, actual)});
    }
  }
}

// True if the block has nothing to note.
bool Tally::screen_floats(const Block& block, bool spread, const float* results, float* errors) const {
  // Spread inputs are in order, so the ends show that a block lies in one bin.
  const size_t bin = bin_of(block.x.front());
  const bool one_bin = spread && bin == bin_of(block.x.back());
  const double worst = bins_[bin].verdict.ulps;
  // Most floats are so small or so large that their results are trivial. A sample of their errors will do.
  if (one_bin && worst >= 0 && all_rounded(block, results)) return true;
  const double limit = judge_.limit();
  const float largest =
      screen(block, results, errors, limit > kRounded ? std::min(limit - kReferenceError, 1e30) : 0,
             judge_.arithmetic().flushes ? FLT_MIN * (1 - 0x1p-30) : 0, judge_.function().largest_x());
  return one_bin && largest != kInDoubt && largest <= worst;
}

void Tally::screen_halves(const Block& block, const cl_half* results, float* errors) const {
  const double limit = judge_.limit();
  for (size_t i = 0; i < kBlock; ++i)
    errors[i] =
        screen_half(block.reference[i], cl_half_to_float(results[i]), limit, judge_.arithmetic().flushes);
}

Verdict Tally::verdict_in_doubt(const Arguments& at, double actual, const double* estimate) const {
  const auto relaxed = estimate != nullptr ? judge_.if_relaxed_allows(at, actual, *estimate) : std::nullopt;
  return relaxed ? *relaxed : judge_(at, actual);
}

void Tally::add(const Tally& other) {
  judged_ += other.judged_;
  wrong_ += other.wrong_;
  poisoned_ += other.poisoned_;
  for (const Finding& finding : other.bins_) note(finding);
}

void Tally::note(const Finding& finding) {
  Finding& worst = bins_[bin_of(finding.at[0])];
  if (finding.worse_than(worst)) worst = finding;
}

Finding Tally::worst() const {
  Finding found;
  for (const Finding& finding : bins_) {
    if (finding.worse_than(found)) found = finding;
  }
  return found;
}

std::string Tally::describe(const Finding& finding) const {
  const Function& function = judge_.function();
  const bool single = judge_.arithmetic().precision != Precision::kDouble;
  const auto spell = [&](double value) {
    if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value);
    return single ? fmt::format("{:a} [{}]", value, static_cast<float>(value))
                  : fmt::format("{0:a} [{0}]", value);
  };
  std::string arguments = spell(finding.at[0]);
  for (size_t i = 1; i < function.arity; ++i) {
    arguments += ", " + (function.has(kIntegerY) ? fmt::format("{}", finding.at[i]) : spell(finding.at[i]));
  }
  const long double exact = function.exact(finding.at, judge_.arithmetic().precision);
  const std::string distance = std::isinf(finding.verdict.ulps)
                                   ? "no other value is allowed"
                                   : fmt::format("{:.4g} ulp", finding.verdict.ulps);
  return fmt::format("{}({}) gave {} for {:.{}g}: {}", function.name, arguments, spell(finding.actual), exact,
                     single ? 12 : 19, distance);
}

}  // namespace accuracy
