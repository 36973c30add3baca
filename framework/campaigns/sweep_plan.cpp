#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include <ocltst/api/table.hpp>
#include <ocltst/campaigns/sweep_plan.hpp>
#include <ocltst/host/note_codes.hpp>

namespace ocltst::campaigns {
namespace {

std::string error_setting(const SweepOptions& options) {
  return options.error.empty() ? "" : ",error=" + options.error;
}

bool counts_references(const std::string& name) {
  const api::Function* function = api::find_function(name);
  return function && std::ranges::any_of(function->parameters, [](const api::Parameter& parameter) {
           return parameter.lifetime == api::Lifetime::retained ||
                  parameter.lifetime == api::Lifetime::released;
         });
}

bool unmaps(const std::string& name) {
  const api::Function* function = api::find_function(name);
  return function && function->does(api::Effect::unmaps);
}

using Findings = std::vector<results::Statement>;

bool is_leak(const results::Statement& finding) {
  return finding.code == api::codes::leak || finding.code == api::codes::leaked_map;
}

// The verdict on a run that went wrong, or "".
std::string wrong_verdict(const Ending& ending, const Findings& findings) {
  if (ending.way != Ending::Way::by_itself) return ending.way == Ending::Way::hung ? "hung" : "crashed";
  if (findings.empty()) return "";
  return std::ranges::all_of(findings, is_leak) ? "leaked" : "misused";
}

std::string what_went_wrong(const Ending& ending, const Findings& findings) {
  std::vector<std::string> lines(findings.size());
  std::ranges::transform(findings, lines.begin(), &results::Statement::text);
  if (!ending.death.empty()) lines.push_back(ending.death);
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace

// With a rate of 0 the wrapper still checks its settings, and its census holds the calls that it would fail.
std::vector<std::string> SweepOptions::counting_wrappers() const {
  return {"check", fmt::format("fault:call={}{},rate=0,census", calls, error_setting(*this))};
}

SweepPlan::SweepPlan(std::string id, Ending untouched, const SweepOptions& options)
    : id_(std::move(id)), untouched_(std::move(untouched)), options_(options) {
  for (const CalledFunction& function : untouched_.notes.functions) {
    const uint64_t count = std::min(function.matches, options.most_alike);
    for (uint64_t nth = 1; nth <= count; ++nth) calls_.push_back({function.name, nth});
    if (count == function.matches) continue;
    gaps_.push_back(fmt::format("only the first {} of {} calls of {} were failed; see --limit", count,
                                function.matches, function.name));
  }
}

std::vector<std::string> SweepPlan::wrappers_of(size_t trial) const {
  const auto& [function, nth] = calls_[trial];
  return {"check", fmt::format("fault:call={},nth={}{}", function, nth, error_setting(options_))};
}

// Nothing can be done about a retain, a release or an unmap that fails, so what follows from it is excused.
Findings SweepPlan::new_findings(const Call& call, const Ending& ending) const {
  if (counts_references(call.function)) return {};
  Findings findings = ending.findings;
  std::erase_if(findings, [&](const results::Statement& finding) {
    return std::ranges::count(untouched_.findings, finding.text, &results::Statement::text) != 0 ||
           (unmaps(call.function) && finding.code == api::codes::leaked_map);
  });
  return findings;
}

bool SweepPlan::went_wrong(size_t trial, const Ending& ending) const {
  return !wrong_verdict(ending, new_findings(calls_[trial], ending)).empty();
}

void SweepPlan::record(size_t trial, const Ending& ending, std::string rerun) {
  const Call& call = calls_[trial];
  const auto findings = new_findings(call, ending);
  const std::string& injection = ending.notes.injection;
  Recorded& recorded = recorded_.emplace_back();
  recorded.order = injection.empty() ? std::numeric_limits<uint64_t>::max() : ending.notes.injected_call;
  recorded.trial = {id_,
                    injection.empty() ? fmt::format("{} (nth={})", call.function, call.nth) : injection,
                    wrong_verdict(ending, findings),
                    injection,
                    what_went_wrong(ending, findings),
                    std::move(rerun)};
  seconds_ += ending.seconds;
  recorded.went_wrong = !recorded.trial.verdict.empty();
  if (recorded.went_wrong) return;
  if (!ending.unwatched.empty()) {
    recorded.trial.verdict = "unjudged";
    recorded.trial.message = ending.unwatched;
    gaps_.push_back(fmt::format("after {}, {}", recorded.trial.fault, ending.unwatched));
    return;
  }
  has_fired_ |= !injection.empty();
  const bool is_handled = ending.complaint != untouched_.complaint;
  recorded.trial.verdict = injection.empty() ? "unreached" : is_handled ? "handled" : "ignored";
  recorded.trial.message = ending.complaint;
}

void SweepPlan::conclude(Conclusion& conclusion, const std::string& untouched_rerun) {
  results::Result& result = conclusion.result;
  result.seconds += seconds_;
  if (!untouched_.complaint.empty()) result.warnings.push_back("with no fault: " + untouched_.complaint);

  std::vector<std::string> wrongs;
  if (const auto verdict = wrong_verdict(untouched_, untouched_.findings); !verdict.empty()) {
    wrongs.push_back(verdict + " with no fault: " + what_went_wrong(untouched_, untouched_.findings));
    result.rerun = untouched_rerun;
  }
  std::ranges::stable_sort(recorded_, {}, &Recorded::order);
  constexpr size_t most_named = 3;
  for (auto& [order, went_wrong, trial] : recorded_) {
    if (went_wrong && wrongs.size() < most_named) wrongs.push_back(trial.verdict + " after " + trial.fault);
    const auto otherwise = options_.lists_all ? Conclusion::Shown::briefly : Conclusion::Shown::never;
    conclusion.trials.push_back({std::move(trial), went_wrong ? Conclusion::Shown::fully : otherwise});
  }
  if (!recorded_.empty()) result.notes = {fmt::format("{} calls: {}", size(), tally(conclusion.trials))};

  result.message = fmt::format("{}", fmt::join(wrongs, "\n"));
  if (!wrongs.empty()) {
    if (untouched_.way == Ending::Way::by_itself) result.status = results::Status::fail;
    if (!gaps_.empty()) result.warnings.push_back(gaps_.front());
  } else if (!gaps_.empty() || (!recorded_.empty() && !has_fired_)) {
    conclusion.is_unjudged = true;
    result.status = results::Status::skip;
    result.message = gaps_.empty() ? "no run reached the call that it was to fail" : gaps_.front();
  } else if (recorded_.empty()) {
    result.status = results::Status::skip;
    result.message = "it makes no call to fail";
  } else {
    result.status = results::Status::pass;
  }
}

}  // namespace ocltst::campaigns
