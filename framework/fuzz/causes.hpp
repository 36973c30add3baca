// The bugs that a campaign knows of: which failures are theirs, and how new cases stay clear of them.
#pragma once

#include <deque>
#include <filesystem>
#include <random>

#include "case.hpp"

namespace ocltst::fuzz {

struct Cause {
  std::string generator;
  Symptom symptom;
  Traits traits;  // Of its reduced case.
  size_t lines = 0;
  std::filesystem::path file;

  bool is_earlier = false;    // Its finding was given to this campaign.
  bool is_unchecked = false;  // Then the driver may have been mended since.
  uint64_t repeats = 0;
  double wasted_seconds = 0;
};

class Causes {
 public:
  Causes(std::deque<Cause> earlier, uint64_t seed) : causes_(std::move(earlier)), random_(seed) {}

  // Of a case as it was generated. A vague symptom is put down to a cause if the case has all that is left in
  // that cause's reduced one.
  Cause* likely_cause_of(const CaseRun& run);
  // Of a reduced case.
  Cause* cause_of(const CaseRun& reduced);

  Cause& add(Cause cause) { return causes_.emplace_back(std::move(cause)); }
  void forget(const Cause& cause);
  static void count_repeat(Cause& cause, const CaseRun& run);
  const std::deque<Cause>& all() const { return causes_; }

  // Features to leave out of the next case, so that no cause wastes much of the `seconds` that the generator
  // has had. They differ from case to case, so that every feature still meets the others.
  Names features_to_avoid(const std::string& generator, double seconds);

 private:
  std::deque<Cause> causes_;
  std::mt19937_64 random_;
};

}  // namespace ocltst::fuzz
