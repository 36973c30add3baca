#include <deque>

#include <ocltst/campaigns/sweep.hpp>
#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/runner/interruption.hpp>

namespace ocltst::campaigns {
namespace {

// They share the workers that fail, say, the second clSetKernelArg.
constexpr size_t subtests_swept_together = 64;

// A result's message holds all that went wrong, in order. A death is last.
Ending ending_of(const results::Result& result) {
  constexpr std::string_view separator = "\nthen: ";
  constexpr std::string_view finding = "check: ";
  Ending ending{.notes = FaultNotes(result.notes), .seconds = result.seconds};
  if (result.death) {
    const bool was_killed = result.death->signal.empty() && !result.death->exit_code;
    ending.way = was_killed ? Ending::Way::hung : Ending::Way::crashed;
  }
  for (size_t start = 0, end = 0; end != std::string::npos; start = end + separator.size()) {
    end = result.message.find(separator, start);
    const std::string part = result.message.substr(start, end - start);
    if (result.death && end == std::string::npos) {
      ending.death = part;
    } else if (part.starts_with(finding)) {
      ending.findings.push_back(part.substr(finding.size()));
    } else if (ending.complaint.empty()) {
      ending.complaint = part;
    }
  }
  return ending;
}

std::vector<Conclusion> sweep_together(std::span<const Attempt> untouched, TestRig& rig,
                                       const SweepOptions& options) {
  struct Origin {
    size_t subject;
    size_t trial;
  };
  std::deque<SweepPlan> plans;
  std::vector<Conclusion> conclusions;
  std::vector<Attempt> attempts;
  std::vector<Origin> origins;
  for (const auto& [subtest, wrappers, result, unrepeated] : untouched) {
    const SweepPlan& plan = plans.emplace_back(result.id, ending_of(result), options);
    for (size_t trial = 0; result.status != results::Status::skip && trial < plan.size(); ++trial) {
      attempts.push_back({subtest, plan.wrappers_of(trial)});
      origins.push_back({conclusions.size(), trial});
    }
    conclusions.push_back(conclusion_from(result));
  }

  rig.run_with_faults(attempts, [&](const Attempt& attempt) {
    const auto& [subject, trial] = origins[&attempt - attempts.data()];
    return plans[subject].went_wrong(trial, ending_of(attempt.result));
  });

  for (size_t i = 0; i < attempts.size(); ++i) {
    const auto& [subtest, wrappers, result, unrepeated] = attempts[i];
    plans[origins[i].subject].record(origins[i].trial, ending_of(result), rig.rerun(*subtest, wrappers));
    if (!unrepeated.empty()) conclusions[origins[i].subject].result.warnings.push_back(unrepeated);
  }
  for (size_t i = 0; i < untouched.size(); ++i) {
    if (untouched[i].result.status == results::Status::skip) continue;
    plans[i].conclude(conclusions[i], rig.rerun(*untouched[i].subtest, {"check"}));
  }
  return conclusions;
}

}  // namespace

int sweep_subtests(const runner::RunRequest& request, const SweepOptions& options) {
  runner::catch_interruptions();
  TestRig rig(request, options.counting_wrappers());
  SweepOptions chosen = options;
  chosen.lists_all |= rig.subtest_count() == 1;
  return rig.conduct(subtests_swept_together, [&](std::span<const Attempt> untouched) {
    return sweep_together(untouched, rig, chosen);
  });
}

}  // namespace ocltst::campaigns
