#include "failure.hpp"

#include <fmt/format.h>

#include <ocltst/api/names.hpp>
#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/host/note_codes.hpp>
#include <ocltst/replay/judge/blame.hpp>
#include <ocltst/replay/script/demand.hpp>
#include <ocltst/replay/script/threads.hpp>

namespace ocltst::reduce {
namespace {

using replay::capture_in;
using replay::Judged;
using replay::Threading;

constexpr const char* check_for_misuse = "check:leaks=off";

// A race shows only now and then, so threads that run free get this many runs.
constexpr int chances_of_capture = 8;
constexpr int chances_of_candidate = 3;

bool is_misuse(const runner::WrapperNote& finding) {
  return finding.wrapper == "check" && finding.code != api::codes::leak &&
         finding.code != api::codes::leaked_map;
}

bool is_wanted_by(const std::optional<replay::Demand>& demand, int32_t error) {
  return demand && std::ranges::count(demand->wanted.codes, error) > 0;
}

// Runs one stage for the witnesses that are left, and drops those that it rules out.
void sift(replay::ReplayRig& rig, Witnesses& witnesses, double timeout_seconds,
          const std::function<Replay(Witness&)>& replay_of,
          const std::function<bool(Witness&, ReplayOutcome&)>& stays) {
  std::vector<Replay> replays;
  for (auto& witness : witnesses) {
    if (witness) replays.push_back(replay_of(*witness));
  }
  if (replays.empty()) return;
  std::vector<ReplayOutcome> outcomes = rig.run_all(replays, timeout_seconds);
  auto outcome = outcomes.begin();
  for (auto& witness : witnesses) {
    if (witness && !stays(*witness, *outcome++)) witness.reset();
  }
}

}  // namespace

Failure::Failure(replay::ReplayRig& rig, const replay::ReplayOptions& options, const ReplaySide& suspect,
                 const ReplaySide* reference)
    : rig_(rig), reference_(reference) {
  first_.replay = {.side = &suspect, .request = {.tolerance = options.tolerance}};
  first_.candidate = whole_as(options);
  const auto capture = only_capture(options);
  take(capture, replay::load_capture(capture));
  print_left_out(script_);
  full_timeout_ = replay_timeout(script_, options.timeout_seconds);
  demand_ = replay::find_demand(script_);
  if (reference) record_reference(options);
  try {
    find(!options.threading);
  } catch (const std::runtime_error&) {
    refuse_if_unstable(capture);
    throw;
  }
  refuse_if_unstable(capture);
  if (!reference) refuse_what_takes_a_reference();
  refuse_to_demand_a_failed_build();
  forget_frames_that_vary();
  // Each part that still hangs costs the whole limit.
  const ReplayOutcome& outcome = first_.outcome;
  constexpr double shortest_hang = 3;
  suspect_timeout_ =
      std::min(full_timeout_, outcome.has_hung ? std::max(shortest_hang, 10 * outcome.report.seconds)
                                               : campaigns::patience_after(outcome.seconds));
}

void Failure::take(const std::filesystem::path& capture, replay::Script script) {
  script_ = std::move(script);
  refuse_if_partial(script_);
  selector_.emplace(script_);
  first_.replay.capture = capture;
  first_.candidate.selection.assign(script_.steps.size(), true);
}

void Failure::find(bool may_free_threads) {
  const auto shows = [&] { return reference_ ? find_beside_reference() : find_alone(); };
  if (shows()) return;
  if (!may_free_threads || count_threads(script_, first_.candidate) == 1) refuse_for_no_failure();
  fmt::print("no failure in the recorded order; the threads run free\n");
  std::fflush(stdout);
  first_.candidate.threading = Threading::free;
  if (!shows()) refuse_for_no_failure();
}

bool Failure::run_first() {
  first_.replay.candidate = first_.candidate;
  for (int left = runs_free() ? chances_of_capture : 1; left > 0; --left) {
    first_.outcome = rig_.run(first_.replay, full_timeout_);
    if (!first_.outcome.is_same()) return true;
  }
  return false;
}

bool Failure::find_alone() {
  replay::Request& request = first_.replay.request;
  request.judged = Judged::results;
  request.demand = demand_.value_or(replay::Demand());
  if (!run_first() && !demand_) find_in_recorded_data();
  return !first_.outcome.is_same();
}

void Failure::refuse_if_unstable(const std::filesystem::path& capture) const {
  ReplayOutcome outcome = first_.outcome;
  // No replay has got as far as a verdict.
  if (outcome.report.ending == replay::Ending::unfinished && outcome.death.empty()) return;
  replay::refuse_if_unstable(place_blame(rig_, script_, first_.replay, outcome, reference_, full_timeout_),
                             capture, script_);
}

void Failure::refuse_for_no_failure() const {
  if (!reference_ && demand_ && demand_->step == replay::none) {
    throw std::runtime_error(
        "the sub-test failed on something other than the code of one call, or a value as one read left it; "
        "give a --reference that passes it");
  }
  throw std::runtime_error(
      fmt::format("the failure does not show on replay: {} does {}", first_.replay.side->description(),
                  reference_ ? "the same as the reference, " + reference_->description()
                  : demand_  ? "what the sub-test expects"
                            : "what was recorded. If a recorded error or data is wrong, give a --reference"));
}

void Failure::refuse_what_takes_a_reference() const {
  const replay::Report& report = first_.outcome.report;
  if (report.call > script_.first_gap && !script_.unfinished.contains(report.call)) {
    throw std::runtime_error(
        fmt::format("the replay ends with \"{}\", perhaps only for lack of call {}; a --reference can tell",
                    first_.outcome.symptom(), script_.first_gap));
  }
  if (report.ending == replay::Ending::callback)
    throw std::runtime_error(first_.outcome.symptom() +
                             "; only a --reference can tell whether fewer calls should call back");
}

void Failure::find_in_recorded_data() {
  replay::Request& request = first_.replay.request;
  request.judged = Judged::all;
  if (!run_first() || first_.outcome.report.ending != replay::Ending::data) return;
  // Fewer calls give the other reads other data.
  request.judged = Judged::results;
  request.demand.step = first_.outcome.report.step;
  Replay again = first_.replay;
  again.request.poisons_memory = true;
  // What a race in the driver spoils differs each time, but is right in the recorded order.
  if (runs_free()) again.candidate.threading = Threading::ordered;
  const ReplayOutcome other = rig_.run(again, full_timeout_);
  if (other.symptom() != first_.outcome.symptom() && !(runs_free() && other.is_same())) {
    throw std::runtime_error(first_.outcome.symptom() +
                             "; that data varies, as when a program reads memory that it never wrote, or has "
                             "a race. A --reference can tell");
  }
}

void Failure::record_reference(const replay::ReplayOptions& options) {
  const replay::Recording original{first_.replay.capture, std::move(script_)};
  replay::Rerun there =
      replay::record_reference(rig_, original, *reference_, options, replay::Recorded::calls);
  reference_timeout_ = std::min(full_timeout_, campaigns::patience_after(there.outcome.seconds));
  take(there.recording.capture, std::move(there.recording.script));
}

bool Failure::find_beside_reference() {
  // A crash, a hang or an error matters more than data that differs before it.
  first_.replay.request.judged = Judged::results;
  if (run_first()) return true;
  first_.replay.request.judged = Judged::all;
  leave_out_unrepeatable_reads();
  return run_first();
}

// Data that the reference does not give twice is no measure for the suspect.
void Failure::leave_out_unrepeatable_reads() {
  if (std::exchange(has_sifted_reads_, true)) return;
  constexpr int most_reads = 20;
  for (int count = 0;; ++count) {
    Replay again{first_.replay.capture, reference_, first_.replay.request, {first_.candidate.selection}};
    again.request.poisons_memory = true;
    const ReplayOutcome outcome = rig_.run(again, full_timeout_);
    if (outcome.is_same()) return;
    if (outcome.report.ending != replay::Ending::data || count == most_reads) {
      throw std::runtime_error(
          "the reference does not repeat itself, as when a program reads memory that it never wrote, or has "
          "a race: " +
          outcome.symptom());
    }
    fmt::print("  not compared: the data of a {} that the reference does not repeat\n",
               outcome.report.function);
    first_.candidate.selection.at(script_.steps.at(outcome.report.step).leader) = false;
    first_.candidate.selection =
        selector_->closed(first_.candidate.selection).value_or(first_.candidate.selection);
  }
}

// One compiler may lack what the program needs. That is no measure for another.
void Failure::refuse_to_demand_a_failed_build() const {
  const replay::Report& report = first_.outcome.report;
  if (report.ending != replay::Ending::result || report.step == first_.replay.request.demand.step) return;
  const int32_t wanted = script_.steps.at(report.step).status.value_or(CL_SUCCESS);
  if (report.actual == wanted || !replay::is_build_failure(wanted) || is_wanted_by(demand_, wanted)) return;
  throw std::runtime_error(fmt::format(
      "{} cannot build the program: its {} gives {}, which no reproducer may demand",
      reference_ ? "the reference" : "the recorded driver", report.function, api::error_name(wanted)));
}

// After a stray write, the same fault may crash anywhere.
void Failure::forget_frames_that_vary() {
  auto& frames = first_.outcome.report.frames;
  if (frames[0] == 0) return;
  // A race crashes in either of its calls.
  if (runs_free()) return frames.fill(0);
  const ReplayOutcome again = rig_.run(first_.replay, full_timeout_);
  if (again.signal == first_.outcome.signal && again.report.frames != frames) frames = {};
}

// Fewer calls may make an invalid call valid, or change the data that is right. Only a reference would tell.
bool Failure::depends_on_history() const {
  const replay::Report& report = first_.outcome.report;
  if (reference_ || report.ending != replay::Ending::result)
    return !reference_ && report.ending == replay::Ending::data;
  const replay::Demand& demand = first_.replay.request.demand;
  return report.step == demand.step ? demand.wanted.codes[0] != CL_SUCCESS
                                    : script_.steps.at(report.step).has_failed;
}

replay::Selection Failure::required(replay::Index failing) const {
  return depends_on_history() ? selector_->causes_of(failing) : selector_->needed_by(failing);
}

bool Failure::is_shown_by(const ReplayOutcome& outcome) const {
  const ReplayOutcome& wanted = first_.outcome;
  return outcome.ends_like(wanted) && outcome.has_frames_of(wanted) &&
         std::string_view(outcome.report.function) == wanted.report.function &&
         (reference_ || !wanted.death.empty() || outcome.report.step == wanted.report.step ||
          (runs_free() && !depends_on_history()));
}

bool Failure::is_clean(const ReplayOutcome& outcome) {
  const auto misuse = std::ranges::find_if(outcome.findings, is_misuse);
  if (misuse != outcome.findings.end()) last_misuse_ = replay::spelled(*misuse);
  return misuse == outcome.findings.end();
}

void Failure::keep_those_that_show(Witnesses& witnesses) {
  Witnesses waiting = std::exchange(witnesses, Witnesses(witnesses.size()));
  for (int chance = 0; chance < chances_of_candidate; ++chance) {
    Witnesses tried = waiting;
    sift(
        rig_, tried, suspect_timeout_, [](Witness& witness) { return witness.replay; },
        [&](Witness& witness, ReplayOutcome& outcome) {
          witness.outcome = std::move(outcome);
          return is_shown_by(witness.outcome) && is_clean(witness.outcome);
        });
    for (size_t index = 0; index < tried.size(); ++index) {
      if (!waiting[index]) continue;
      const replay::Candidate& candidate = waiting[index]->candidate;
      const bool may_race = candidate.threading == Threading::free && count_threads(script_, candidate) > 1;
      if (tried[index] || !may_race) waiting[index].reset();
      witnesses[index] = std::move(tried[index]);
    }
  }
}

Witnesses Failure::try_all(const std::vector<replay::Candidate>& candidates) {
  Witnesses witnesses;
  for (const replay::Candidate& candidate : candidates) {
    witnesses.emplace_back(Witness{candidate, first_.replay})->replay.candidate = candidate;
    if (!reference_) witnesses.back()->replay.wrappers = {check_for_misuse};
  }
  std::vector<std::filesystem::path> folders;
  if (reference_) {
    const auto on_reference = [&](Witness& witness) {
      const auto& folder = folders.emplace_back(rig_.new_path());
      const auto whole = std::exchange(witness.replay.capture, capture_in(folder));
      auto recorded = std::exchange(witness.replay.candidate, {.threading = witness.candidate.threading});
      recorded.threading = std::min(recorded.threading, Threading::ordered);
      return Replay{whole, reference_, {.judged = Judged::results}, recorded, {"capture", check_for_misuse},
                    folder};
    };
    sift(rig_, witnesses, reference_timeout_, on_reference,
         [&](Witness&, ReplayOutcome& outcome) { return is_clean(outcome) && outcome.is_same(); });
  }
  keep_those_that_show(witnesses);
  const bool is_about_data = first_.outcome.report.ending == replay::Ending::data;
  if (reference_ && (is_about_data || runs_free())) {
    const auto as_on_suspect = [&](Witness& witness) {
      Replay again{witness.replay.capture, reference_, witness.replay.request, witness.replay.candidate};
      again.request.poisons_memory = is_about_data;
      return again;
    };
    sift(rig_, witnesses, reference_timeout_, as_on_suspect,
         [](Witness&, ReplayOutcome& outcome) { return outcome.is_same(); });
  }
  for (size_t index = 0; index < folders.size(); ++index) {
    if (!witnesses[index]) remove_all(folders[index]);
  }
  return witnesses;
}

std::vector<ReplayOutcome> Failure::repeat(const Witness& witness) {
  constexpr size_t times = 8;
  Replay unchecked = witness.replay;
  unchecked.wrappers.clear();
  // Each hang costs the whole limit.
  return rig_.run_all(std::vector(first_.outcome.has_hung ? 1 : times, unchecked), full_timeout_);
}

bool Failure::may_change_inputs(const replay::Selection& selection) const {
  if (depends_on_history()) return false;
  bool has_input = false;
  for (const replay::Step& step : script_.steps) {
    if (!selection[step.origin]) continue;
    if (!reference_ && step.does(api::Effect::launches)) return false;
    has_input |= step.kind == replay::Step::Kind::store;
    step.for_each_variable(
        [&](replay::Index index) { has_input |= script_.variables[index].contents != replay::none; });
  }
  return has_input;
}

}  // namespace ocltst::reduce
