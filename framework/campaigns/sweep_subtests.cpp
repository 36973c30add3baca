#include <deque>

#include <ocltst/campaigns/sweep.hpp>
#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/host/note_codes.hpp>
#include <ocltst/process/interruption.hpp>

namespace ocltst::campaigns {
namespace {

// They share the workers that fail, say, the second clSetKernelArg.
constexpr size_t subtests_swept_together = 64;

Ending ending_of(const results::Result& result, const std::vector<std::string>& wrappers) {
  Ending ending{.notes = FaultNotes(result.statements, wrappers.back()), .seconds = result.seconds};
  if (result.death) {
    const bool was_killed = result.death->signal.empty() && !result.death->exit_code;
    ending.way = was_killed ? Ending::Way::hung : Ending::Way::crashed;
  }
  if (result.status == results::Status::skip) ending.complaint = result.message;
  for (const results::Statement& statement : result.statements) {
    if (statement.code == api::codes::undecided) ending.unwatched = statement.text;
    if (!statement.is_failure) continue;
    if (result.death && &statement == &result.statements.back()) {
      ending.death = statement.text;
    } else if (statement.wrapper == "check") {
      ending.findings.push_back(statement);
    } else if (ending.complaint.empty()) {
      ending.complaint = statement.text;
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
    const SweepPlan& plan = plans.emplace_back(result.id, ending_of(result, wrappers), options);
    for (size_t trial = 0; result.status != results::Status::skip && trial < plan.size(); ++trial) {
      attempts.push_back({subtest, plan.wrappers_of(trial)});
      origins.push_back({conclusions.size(), trial});
    }
    conclusions.push_back(conclusion_from(result));
  }

  rig.run_with_faults(attempts, [&](const Attempt& attempt) {
    const auto& [subject, trial] = origins[&attempt - attempts.data()];
    return plans[subject].went_wrong(trial, ending_of(attempt.result, attempt.wrappers));
  });

  for (size_t i = 0; i < attempts.size(); ++i) {
    const auto& [subtest, wrappers, result, unrepeated] = attempts[i];
    plans[origins[i].subject].record(origins[i].trial, ending_of(result, wrappers),
                                     rig.rerun(*subtest, wrappers));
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
