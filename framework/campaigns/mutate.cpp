#include <fmt/format.h>

#include <algorithm>

#include <ocltst/abi/module.h>
#include <ocltst/campaigns/mutate.hpp>
#include <ocltst/campaigns/mutations.hpp>
#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/process/interruption.hpp>

namespace ocltst::campaigns {
namespace {

using results::Status;

// Enough to spread the cost of starting workers, and few enough for results to keep coming.
constexpr size_t subtests_mutated_together = 256;

FaultNotes notes_of(const Attempt& attempt) { return {attempt.result.statements, attempt.wrappers.back()}; }

// As the SDK fails a sub-test whose set-up got a wrong answer.
bool failed_in_set_up(const results::Result& result) {
  const auto first = std::ranges::find(result.statements, true, &results::Statement::is_failure);
  return first != result.statements.end() &&
         (first->code == OCLTST_CODE_EXCEPTION || first->code == OCLTST_CODE_SET_UP);
}

// Why a result that is not a pass does not show that the sub-test checks anything, or "".
std::string flaw_in_proof(const results::Result& result, const FaultNotes& notes, const Mutation& mutation,
                          const FaultNotes& untouched) {
  if (result.status == Status::skip) return "it skipped: " + result.message;
  if (notes.injection.empty()) return "it failed before the fault: " + result.message;
  if (result.status == Status::crash) return result.message;
  if (mutation.proof == Mutation::Proof::any) return "";
  if (const auto error = notes.error_absent_from(untouched); !error.empty()) {
    return "the fault was not silent: " + error;
  }
  const bool set_up_failed = result.status == Status::timeout || failed_in_set_up(result);
  return mutation.proof == Mutation::Proof::by_a_check && set_up_failed ? result.message : "";
}

// One sub-test, and the faults that are still to be tried on it.
class Mutant {
 public:
  Mutant(const Attempt& untouched, const MutateOptions& options)
      : untouched_(untouched),
        options_(options),
        notes_(notes_of(untouched)),
        conclusion_(conclusion_from(untouched.result)) {
    if (untouched.result.status == Status::pass) mutations_ = mutations_for(notes_);
    std::erase_if(mutations_, [&](const Mutation& mutation) {
      return !options.kinds.empty() && std::ranges::count(options.kinds, mutation.kind) == 0;
    });
  }

  bool is_done() const {
    return tried() == mutations_.size() || (!noticed_.empty() && !options_.whole_matrix);
  }
  double untouched_seconds() const { return untouched_.result.seconds; }
  Attempt next_attempt() const { return {untouched_.subtest, {mutations_[tried()].wrapper + ",census"}}; }

  void judge(const Attempt& attempt, const TestRig& rig) {
    const Mutation& mutation = mutations_[tried()];
    const results::Result& result = attempt.result;
    const FaultNotes notes = notes_of(attempt);
    results::Trial trial{result.id,       mutation.name(), "noticed",
                         notes.injection, result.message,  rig.rerun(*attempt.subtest, {mutation.wrapper})};
    if (result.status == Status::pass) {
      trial.verdict = notes.injection.empty() ? "unfired" : "missed";
    } else if (auto flaw = flaw_in_proof(result, notes, mutation, notes_); !flaw.empty()) {
      trial.verdict = "inconclusive";
      trial.message = std::move(flaw);
    } else {
      noticed_.push_back(mutation.name());
    }
    conclusion_.result.seconds += result.seconds;
    conclusion_.trials.push_back({std::move(trial)});
  }

  Conclusion conclude(const TestRig& rig) {
    results::Result& result = conclusion_.result;
    if (is_failure(result.status)) {
      result.message = "cannot be judged, since it fails with no fault: " + result.message;
      result.rerun = rig.rerun(*untouched_.subtest, {});
    } else if (result.status == Status::pass && mutations_.empty()) {
      result.status = options_.kinds.empty() ? Status::fail : Status::skip;
      result.message = options_.kinds.empty()
                           ? "notices no fault: it gets nothing from the driver that could be wrong"
                           : "no fault of the chosen kinds fits it";
    } else if (result.status == Status::pass && noticed_.empty()) {
      result.status = Status::fail;
      result.message = "notices no fault: " + tally(conclusion_.trials);
    } else if (result.status == Status::pass) {
      result.notes = {options_.whole_matrix ? tally(conclusion_.trials) : "noticed " + noticed_.front()};
    }
    for (auto& [trial, shown] : conclusion_.trials) {
      if (!options_.whole_matrix && (!noticed_.empty() || trial.verdict != "missed")) continue;
      shown = trial.verdict == "inconclusive" ? Conclusion::Shown::fully : Conclusion::Shown::briefly;
    }
    return std::move(conclusion_);
  }

 private:
  size_t tried() const { return conclusion_.trials.size(); }

  const Attempt& untouched_;
  const MutateOptions& options_;
  FaultNotes notes_;
  std::vector<Mutation> mutations_;
  std::vector<std::string> noticed_;
  Conclusion conclusion_;
};

// A failure after the fault has fired stands. Anything worse may be an earlier sub-test's doing.
bool is_doubtful_mutation(const Attempt& attempt) {
  const results::Result& result = attempt.result;
  return is_failure(result.status) && (result.status != Status::fail || notes_of(attempt).injection.empty());
}

// Tries the next fault on each sub-test that needs one. Says whether any did.
bool try_next_mutations(std::vector<Mutant>& mutants, TestRig& rig) {
  std::vector<Mutant*> open;
  std::vector<Attempt> attempts;
  double slowest = 0;
  for (Mutant& mutant : mutants) {
    if (mutant.is_done()) continue;
    open.push_back(&mutant);
    attempts.push_back(mutant.next_attempt());
    slowest = std::max(slowest, mutant.untouched_seconds());
  }
  rig.run_with_faults(attempts, is_doubtful_mutation, patience_after(slowest));
  for (size_t i = 0; i < open.size(); ++i) open[i]->judge(attempts[i], rig);
  return !open.empty();
}

}  // namespace

int mutate(const runner::RunRequest& request, const MutateOptions& options) {
  runner::catch_interruptions();
  TestRig rig(request, {"fault:action=none,census"});
  return rig.conduct(subtests_mutated_together, [&](std::span<const Attempt> untouched) {
    std::vector<Mutant> mutants;
    for (const Attempt& attempt : untouched) mutants.emplace_back(attempt, options);
    while (try_next_mutations(mutants, rig)) {
    }
    std::vector<Conclusion> conclusions;
    conclusions.reserve(mutants.size());
    for (Mutant& mutant : mutants) conclusions.push_back(mutant.conclude(rig));
    return conclusions;
  });
}

}  // namespace ocltst::campaigns
