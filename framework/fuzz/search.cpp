#include "search.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <ocltst/base/text.hpp>

namespace ocltst::fuzz {

bool Search::Source::is_spent() const {
  constexpr uint64_t enough_tries = 20;
  return started == limit || (judged == 0 && unjudged >= enough_tries);
}

// The source with the least goes next. A sequence of calls needs no compiler, and so gets less of the time.
double Search::Source::debt() const {
  if (is_spent()) return std::numeric_limits<double>::infinity();
  const auto running = static_cast<double>(started - judged - unjudged);
  constexpr double guess_seconds = 0.1;
  return (seconds + running * guess_seconds) * (test.test().name == "Calls" ? 4 : 1);
}

Search::Search(const std::vector<runner::Subtest>& tests, CaseRig& rig, Causes& causes, FuzzLog& log,
               std::function<void(CaseRun)> failed)
    : rig_(rig), causes_(causes), log_(log), failed_(std::move(failed)) {
  for (const runner::Subtest& test : tests) sources_.push_back({test});
  const auto& params = rig.options().params;
  if (const auto given = params.find("without"); given != params.end())
    always_without_ = names_in(given->second);
  // The module has checked both.
  if (const auto given = params.find("first"); given != params.end())
    first_seed_ = base::integer_in<uint64_t>(base::trimmed(given->second)).value();
  if (const auto given = params.find("count"); given != params.end()) {
    for (Source& source : sources_)
      source.limit = base::integer_in<uint64_t>(base::trimmed(given->second)).value();
    steers_ = false;  // The cases must be those of a plain run.
  }
}

bool Search::can_go_on() const { return !std::ranges::all_of(sources_, &Source::is_spent); }

void Search::fill_room() {
  while (rig_.has_room() && can_go_on()) {
    Source& source = *std::ranges::min_element(sources_, {}, &Source::debt);
    CaseName name{source.test, first_seed_ + source.started++, always_without_};
    if (steers_) name.without.merge(causes_.features_to_avoid(name.generator(), source.seconds));
    rig_.start(std::move(name), CaseRig::Purpose::search, rig_.timeout_seconds(),
               [this, &source](CaseRun run) { take_in(source, std::move(run)); });
  }
}

void Search::take_in(Source& source, CaseRun run) {
  const bool has_failed = is_failure(run.result.status);
  const bool has_skipped = run.result.status == results::Status::skip;
  if (has_failed) run.result.rerun = rig_.rerun(run.name);
  log_.add(run);
  source.seconds += run.result.seconds;
  ++(run.is_described && !has_skipped ? source.judged : source.unjudged);
  if (has_skipped) source.last_skip = run.result.message;
  if (has_failed && run.is_described) return failed_(std::move(run));
  if (has_failed && first_mishap_.empty()) {
    first_mishap_ = fmt::format("{} failed before its case was made: {}; rerun: {}", run.result.id,
                                run.result.message, run.result.rerun);
  }
}

std::vector<std::string> Search::doubts() const {
  if (!first_mishap_.empty()) return {first_mishap_};
  if (std::ranges::any_of(sources_, [](const Source& source) { return source.judged > 0; })) return {};
  const std::string& why = sources_.front().last_skip;
  return {why.empty() ? "no case was run" : "every case skipped: " + why};
}

}  // namespace ocltst::fuzz
