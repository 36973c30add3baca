// How a launch fails on the suspect, and whether another launch fails in the same way.
#pragma once

#include "trial.hpp"

namespace ocltst::reduce {

// The largest differences between two versions of one memory.
struct Gap {
  double real = 0;  // As a tolerance counts it.
  double integer = 0;
  bool is_infinite = false;  // Where one side has an infinity or a NaN.
  uint64_t offset = 0;       // Of the worst.
};

class LaunchFailure {
 public:
  // From a run on the suspect, and on the reference if there is one. Nothing if there is no failure.
  // Afterwards only the worst output is compared.
  static std::optional<LaunchFailure> find(Trial& trial, const replay::Tolerance& tolerance);

  bool is_wrong_data() const { return first_.is_same(); }
  const ReplayOutcome& first() const { return first_; }
  // Whether any kernel with undefined behaviour could fail in this way.
  bool is_vague() const;
  // After a stray write, the same fault may crash anywhere.
  void forget_frames_unless_in(const ReplayOutcome& again);

  // `right` is not needed unless the data is wrong.
  bool is_shown_by(const Launch& launch, const ReplayOutcome& outcome, const std::string* right) const;

  Gap gap_between(const LaunchMemory& memory, std::string_view expected, std::string_view actual) const;
  // Whether it is as clear as the failure has to stay.
  bool is_wide(const Gap& gap) const;
  bool may_be_rounding() const { return may_be_rounding_; }
  // What correct drivers may differ by.
  const replay::Tolerance& noise() const { return noise_; }

 private:
  void set_margins(const Gap& gap, bool has_reals);

  ReplayOutcome first_;
  std::string last_words_;  // An assertion, or the first error of a build log.
  replay::Tolerance noise_;
  Gap margin_;
  bool may_be_rounding_ = false;
};

// Such as "crashed with SIGSEGV in clFinish", with the assertion or the build log's first error.
std::string symptom_with_cause(const ReplayOutcome& outcome);

}  // namespace ocltst::reduce
