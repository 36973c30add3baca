// Judges results in bulk, and keeps the worst.
#pragma once

#include <cstdint>
#include <string>

#include "inputs.hpp"
#include "judge.hpp"

namespace accuracy {

struct Finding {
  bool worse_than(const Finding& other) const {
    if (verdict.allowed != other.verdict.allowed) return !verdict.allowed;
    return is_at_edge == other.is_at_edge ? verdict.ulps > other.verdict.ulps : !is_at_edge;
  }

  Arguments at{};
  double actual = 0;
  Verdict verdict{true, -1};  // Below 0: nothing yet.
  bool is_at_edge = false;    // Only of a wrong result.
};

// For one thread.
class Tally {
 public:
  // One for each sign and exponent of a float x, in the order of the numbers. Doubles beyond share the ends.
  static constexpr size_t kBins = 512;
  using Bins = std::array<Finding, kBins>;
  static size_t bin_of(double x);

  explicit Tally(const Judge& judge) : judge_(judge) {}

  // `results` have the judge's precision, and are readable up to a whole number of blocks.
  void add(const Inputs& inputs, const void* results);
  void add(const Tally& other);

  uint64_t judged() const { return judged_; }
  uint64_t wrong() const { return wrong_; }
  // The wrong results that still are poison.
  uint64_t poisoned() const { return poisoned_; }
  // Each wrong result costs a call of MPFR, and millions say no more than thousands.
  bool seen_enough() const { return wrong_ >= 20000; }
  const Bins& worst_by_bin() const { return bins_; }
  Finding worst() const;
  // The call, its result and the exact one.
  std::string describe(const Finding& finding) const;

 private:
  bool screen_floats(const Block& block, bool spread, const float* results, float* errors) const;
  void screen_halves(const Block& block, const cl_half* results, float* errors) const;
  Verdict verdict_in_doubt(const Arguments& at, double actual, const double* estimate) const;
  void note(const Finding& finding);

  const Judge& judge_;
  Bins bins_;
  uint64_t judged_ = 0;
  uint64_t wrong_ = 0;
  uint64_t poisoned_ = 0;
};

// Whether most results can pass without MPFR.
bool has_fast_reference(const Judge& judge);

// Drops the listed inputs for which relaxed math allows any result.
void keep_constrained(const Judge& judge, Inputs& inputs);

}  // namespace accuracy
