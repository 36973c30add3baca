#include "campaign.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <ocltst/process/interruption.hpp>
#include <ocltst/runner/run/run.hpp>

#include "finding.hpp"
#include "search.hpp"
#include "triage.hpp"

namespace ocltst::fuzz {
namespace {

bool is_generator(const runner::Subtest& subtest) {
  return std::ranges::count(subtest.test().params, "edits") > 0;
}

// A sub-test of each selected generator. A module may have other tests beside one.
std::vector<runner::Subtest> generators_in(const runner::Suite& suite) {
  if (!suite.problems().empty()) throw std::runtime_error("a module cannot be listed");
  std::vector<runner::Subtest> tests;
  for (const runner::Subtest& subtest : suite.subtests()) {
    if (is_generator(subtest) && (tests.empty() || &tests.back().test() != &subtest.test()))
      tests.push_back(subtest);
  }
  for (const runner::Subtest& subtest : suite.subtests()) {
    if (std::ranges::count(tests, subtest.module, &runner::Subtest::module) == 0) {
      throw std::runtime_error(
          fmt::format("{}/{} is no generator of cases", subtest.module->file.name, subtest.test().name));
    }
  }
  return tests;
}

class Campaign {
 public:
  Campaign(const runner::RunRequest& request, const std::vector<runner::Subtest>& tests,
           const runner::Setting& setting, std::deque<Cause> earlier, FuzzLog& log, double seconds)
      : log_(log),
        seconds_(seconds),
        causes_(std::move(earlier), request.options.seed),
        rig_(request, setting, log),
        triage_(rig_, causes_, log),
        search_(tests, rig_, causes_, log, [this](CaseRun run) { triage_.add(std::move(run)); }) {
    rig_.fill_room_with([this] {
      if (is_searching()) search_.fill_room();
    });
  }

  int conduct() {
    try {
      while (is_searching()) search();
      while (!has_enough() && examine_what_is_left()) {
      }
    } catch (...) {
      triage_.keep_unfinished();
      log_.finish(causes_, {});
      throw;
    }
    std::vector<std::string> doubts = search_.doubts();
    std::ranges::move(triage_.doubts(), std::back_inserter(doubts));
    std::ranges::move(log_.wrapper_doubts(), std::back_inserter(doubts));
    if (log_.totals().problems > 0) doubts.emplace_back("a worker died between two cases");
    log_.finish(causes_, triage_.has_finding() ? doubts : std::vector<std::string>());
    if (triage_.has_finding()) return runner::exit_unexpected_result;
    if (!doubts.empty()) throw std::runtime_error(fmt::format("cannot judge: {}", fmt::join(doubts, "\n")));
    return runner::exit_as_expected;
  }

 private:
  bool has_enough() const { return rig_.options().fail_fast && triage_.has_finding(); }
  bool is_searching() const { return log_.elapsed() < seconds_ && search_.can_go_on() && !has_enough(); }

  // Steering needs a reduced case, so reducing cannot wait for the end. But it gets only a share of the time.
  void search() {
    constexpr double reducing_share = 0.4;
    const double now = log_.elapsed();
    if (reducing_seconds_ <= reducing_share * now && triage_.has_suspect(false)) {
      triage_.examine_next(false);
      reducing_seconds_ += log_.elapsed() - now;
      return;
    }
    triage_.confirm();
    search_.fill_room();
    rig_.attend();
  }

  // All that is certainly new, and for a while what may be. Says whether there may be more.
  bool examine_what_is_left() {
    constexpr double shortest_overtime = 60;
    const bool only_certain = log_.elapsed() > seconds_ + std::max(shortest_overtime, seconds_ / 4);
    if (triage_.has_suspect(only_certain)) {
      triage_.examine_next(only_certain);
      return true;
    }
    triage_.confirm();
    if (!rig_.is_busy()) return false;
    rig_.attend();
    return true;
  }

  FuzzLog& log_;
  double seconds_;
  double reducing_seconds_ = 0;
  Causes causes_;
  CaseRig rig_;
  Triage triage_;
  Search search_;
};

}  // namespace

int fuzz(const runner::RunRequest& request, const FuzzOptions& options) {
  std::deque<Cause> earlier;
  for (const std::string& folder : options.known)
    std::ranges::move(read_findings(folder), std::back_inserter(earlier));

  runner::catch_interruptions();
  runner::DeviceSurvey survey(runner::configuration_of(request.options), request.options.timeout_seconds);
  const runner::Suite suite(request);
  const auto tests = generators_in(suite);
  const runner::DevicePlan plan(survey.choose(request.device), suite, request.options);
  results::RunHeader header = runner::header_of(request, suite, {plan.device()}, survey.platforms().loader);
  header.selection = {};  // The seeds are not known beforehand.
  survey.release_worker();

  FuzzLog log(request.out, header, options.seconds);
  return Campaign(request, tests, plan.setting_of(tests.front()), std::move(earlier), log, options.seconds)
      .conduct();
}

}  // namespace ocltst::fuzz
