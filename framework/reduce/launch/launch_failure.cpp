#include "launch_failure.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <cmath>

#include <ocltst/replay/script/demand.hpp>
#include <ocltst/results/last_words.hpp>

#include "memories.hpp"

namespace ocltst::reduce {
namespace {

// Past these, neither rounding nor a native_ function explains a difference.
constexpr double plain_real_gap = 1e-2;
constexpr double plain_integer_gap = 3;
constexpr double most_noise = 1e-4;

bool is_refused_build(const ReplayOutcome& outcome) {
  return outcome.report.ending == replay::Ending::result &&
         replay::is_build_failure(static_cast<int32_t>(outcome.report.actual));
}

std::string last_words_in(const ReplayOutcome& outcome) {
  if (!is_refused_build(outcome)) return results::assertion_in(outcome.output);
  // Before the player shows the log, clang may print "1 error generated."
  constexpr std::string_view heading = "The build's log:\n";
  const size_t log = outcome.output.find(heading);
  return results::first_complaint_in(log == std::string::npos ? outcome.output
                                                              : outcome.output.substr(log + heading.size()));
}

bool computes_with_reals(const Launch& launch) {
  static const RE2 real(R"(float|double|half|_imagef|\d\.\d)", RE2::Latin1);
  return launch.form != Launch::Form::source || RE2::PartialMatch(launch.program + launch.options, real);
}

double severity_of(const Gap& gap) {
  const double finite = std::max(gap.real / most_noise, gap.integer / 2);
  return gap.is_infinite ? std::max(finite, 0.9) : finite;
}

}  // namespace

std::optional<LaunchFailure> LaunchFailure::find(Trial& trial, const replay::Tolerance& tolerance) {
  LaunchFailure failure;
  failure.first_ = trial.outcomes.at(Run::suspect);
  failure.noise_ = tolerance;
  std::vector<LaunchMemory>& memories = trial.launch.memories;
  if (!failure.is_wrong_data()) {
    if (failure.first_.death.empty() && !is_refused_build(failure.first_)) return std::nullopt;
    failure.last_words_ = last_words_in(failure.first_);
    // A kernel's own code is in no library of the driver's, and moves with each edit.
    replay::Report& report = failure.first_.report;
    if (!std::string_view(report.library).starts_with("lib")) report.frames = {};
    for (LaunchMemory& memory : memories) memory.expected.reset();
    return failure;
  }
  Gap worst;
  const LaunchMemory* output = nullptr;
  for (size_t index = 0; index < memories.size(); ++index) {
    LaunchMemory& memory = memories[index];
    if (const auto* right = trial.memories_after(Run::reference)) memory.expected = (*right)[index];
    if (!memory.expected) continue;
    Gap gap = failure.gap_between(memory, *memory.expected, failure.first_.memories.at(0).at(index));
    if (gap.real <= tolerance.error) gap.real = 0;
    if (severity_of(gap) <= severity_of(worst)) continue;
    worst = gap;
    output = &memory;
  }
  if (!output) return std::nullopt;
  for (LaunchMemory& memory : memories) {
    if (&memory != output) memory.expected.reset();
  }
  failure.first_.memories.clear();
  failure.set_margins(worst, computes_with_reals(trial.launch));
  return failure;
}

void LaunchFailure::set_margins(const Gap& gap, bool has_reals) {
  margin_ = {std::max(plain_real_gap, 10 * noise_.error), has_reals ? plain_integer_gap : 1};
  if (gap.is_infinite && severity_of(gap) < 1) {
    margin_.is_infinite = true;
  } else if (gap.integer > 0) {
    margin_.integer = std::min(margin_.integer, gap.integer);
  } else {
    margin_.real = std::min(margin_.real, (gap.real + noise_.error) / 2);
  }
  may_be_rounding_ = has_reals && !gap.is_infinite && severity_of(gap) < 1;
  noise_.error = std::max(noise_.error, std::min(most_noise, margin_.real / 20));
}

bool LaunchFailure::is_vague() const {
  const bool is_in_build = std::string_view(first_.report.function) == "clBuildProgram";
  return is_wrong_data() || (last_words_.empty() && !is_in_build);
}

void LaunchFailure::forget_frames_unless_in(const ReplayOutcome& again) {
  if (again.signal == first_.signal && again.report.frames != first_.report.frames) first_.report.frames = {};
}

bool LaunchFailure::is_shown_by(const Launch& launch, const ReplayOutcome& outcome,
                                const std::string* right) const {
  if (is_wrong_data()) {
    const replay::Index output = output_of(launch);
    return outcome.is_same() && right &&
           is_wide(gap_between(launch.memories[output], *right, outcome.memories.at(0).at(output)));
  }
  // A driver's own thread may crash during whichever call comes after the launch.
  const auto is_in_build = [](const ReplayOutcome& one) {
    return std::string_view(one.report.function) == "clBuildProgram";
  };
  return outcome.ends_like(first_) && is_in_build(outcome) == is_in_build(first_) &&
         last_words_in(outcome) == last_words_ && (!last_words_.empty() || outcome.has_frames_of(first_));
}

Gap LaunchFailure::gap_between(const LaunchMemory& memory, std::string_view expected,
                               std::string_view actual) const {
  Gap gap;
  if (expected == actual) return gap;
  replay::Scalar scalar = or_assumed(scalar_of(memory), noise_);
  if (expected.size() % scalar.width != 0) scalar = {};
  for (uint64_t at = 0; at < expected.size(); at += scalar.width) {
    if (expected.substr(at, scalar.width) == actual.substr(at, scalar.width)) continue;
    const double wanted = scalar.value(expected.substr(at));
    const double got = scalar.value(actual.substr(at));
    const double severity = severity_of(gap);
    if (scalar.kind != replay::Scalar::Kind::real) {
      gap.integer = std::max({gap.integer, std::abs(wanted - got), 1.0});
    } else if (const double error = replay::error_between(wanted, got); std::isinf(error)) {
      gap.is_infinite = true;
    } else {
      gap.real = std::max(gap.real, error);
    }
    if (severity_of(gap) > severity) gap.offset = at;
  }
  return gap;
}

bool LaunchFailure::is_wide(const Gap& gap) const {
  return gap.real >= margin_.real || gap.integer >= margin_.integer ||
         (gap.is_infinite && margin_.is_infinite);
}

std::string symptom_with_cause(const ReplayOutcome& outcome) {
  const std::string words = last_words_in(outcome);
  return words.empty() ? outcome.symptom() : fmt::format("{}: {}", outcome.symptom(), words);
}

}  // namespace ocltst::reduce
