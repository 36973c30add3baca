#include "checks.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/host/note_codes.hpp>
#include <ocltst/runner/run/run.hpp>

#include "memories.hpp"

namespace ocltst::reduce {
namespace {

// As a float or a half it is a NaN, which no product hides.
constexpr char other_poison = '\xff';

// Whether it is defined what the kernel does past the edge of an image, or the kernel can find the edge.
bool may_depend_on_image_size(const Launch& launch) {
  static const RE2 words("get_image_|CLK_ADDRESS_[CMR]|CLK_NORMALIZED_COORDS_TRUE|CLK_FILTER_LINEAR",
                         RE2::Latin1);
  return launch.form != Launch::Form::source || RE2::PartialMatch(launch.program + launch.options, words) ||
         std::ranges::count(launch.arguments, LaunchArgument::Kind::sampler, &LaunchArgument::kind) > 0;
}

// Past its end, each memory gets poison that a valid kernel neither reads nor writes.
Region cells_with_poison(const Launch& launch, const LaunchMemory& memory) {
  constexpr uint64_t more_bytes = 4096;
  Region cells = cells_of(memory);
  if (!memory.image) {
    cells[0] += more_bytes;
  } else if (!may_depend_on_image_size(launch)) {
    ++cells[0];
    if (memory.image->type == CL_MEM_OBJECT_IMAGE2D) ++cells[1];
  }
  return cells;
}

}  // namespace

bool Opinion::is_no_worse_than(const Opinion& earlier) const {
  if (!could_run) return !earlier.could_run;
  return std::ranges::includes(earlier.faults, faults) && (data <= earlier.data || !earlier.could_run);
}

Checks::Checks(const replay::ReplayOptions& options, const ReplaySide& suspect, const ReplaySide* reference)
    : players_(options.workers),
      tolerance_(options.tolerance),
      suspect_(suspect),
      reference_(reference),
      full_timeout_(options.timeout_seconds.value_or(runner::default_timeout_seconds)) {}

std::optional<std::string> Checks::answer_to(const Launch& launch) {
  Trial trial{launch};
  for (const Run side : {Run::suspect, Run::reference}) {
    if (side == Run::reference && !reference_) break;
    run({&trial}, {side});
    if (const auto* memories = trial.memories_after(side)) return memories->at(0);
  }
  return std::nullopt;
}

bool Checks::find_failure(Trial& trial) {
  run({&trial}, reference_ ? std::vector{Run::suspect, Run::reference} : std::vector{Run::suspect});
  if (reference_ && !trial.outcomes.at(Run::reference).is_same()) return false;
  failure_ = LaunchFailure::find(trial, tolerance_);
  if (!failure_) return false;
  for (const auto& [side, outcome] : trial.outcomes) {
    // Each candidate that still hangs costs the whole limit.
    constexpr double shortest_hang = 5;
    timeouts_[side] = outcome.has_hung       ? std::max(shortest_hang, 10 * outcome.report.seconds)
                      : side == Run::suspect ? std::max(shortest_hang, 3 * outcome.seconds)
                                             : campaigns::patience_after(outcome.seconds);
  }
  if (!failure_->is_wrong_data() && failure_->first().report.frames[0] == 0) return true;
  Trial again = trial;
  again.outcomes.erase(Run::suspect);
  run({&again}, {Run::suspect});
  if (failure_->is_wrong_data()) {
    shares_processes_ = shows_failure(again);
  } else {
    failure_->forget_frames_unless_in(again.outcomes.at(Run::suspect));
  }
  return true;
}

std::vector<Run> Checks::checkers_of(const Launch& launch) const {
  std::vector<Run> runs;
  if (oclgrind_ && !launch.kernel.empty()) runs.push_back(Run::oclgrind);
  if (reference_) runs.push_back(Run::reference);
  if (launch.kernel.empty()) return runs;
  if (reference_ || failure_->is_wrong_data()) runs.push_back(Run::poisoned);
  if (reference_ && failure_->is_wrong_data() && launch.form != Launch::Form::binary)
    runs.push_back(Run::unoptimised);
  if (seeks_races_by_order_) runs.push_back(Run::reordered);
  return runs;
}

replay::Replay Checks::replay_of(const Trial& trial, Run run) const {
  if (run == Run::oclgrind) return oclgrind_->replay_of(trial);
  const Launch& launch = trial.launch;
  replay::Replay replay{.side = run == Run::suspect || !reference_ ? &suspect_ : reference_,
                        .launches = {launch}};
  replay.may_share_process = run != Run::suspect || shares_processes_;
  if (run == Run::unoptimised) replay.launches[0].options += " -cl-opt-disable";
  if (run == Run::reordered) {
    replay.wrappers = {"memcheck:order"};
    replay.may_share_process = false;
  }
  if (run == Run::poisoned) {
    for (LaunchMemory& memory : replay.launches[0].memories)
      resize(memory, cells_with_poison(launch, memory), other_poison);
    // A driver for the CPU takes local memory from the heap.
    replay.environment["MALLOC_PERTURB_"] = "1";
  }
  return replay;
}

void Checks::run(const std::vector<Trial*>& trials, const std::vector<Run>& runs) {
  std::vector<replay::Replay> replays;
  std::vector<std::pair<Trial*, Run>> wanted;
  double timeout = 0;
  for (Trial* const trial : trials) {
    for (const Run one : runs) {
      if (trial->outcomes.contains(one)) continue;
      replays.push_back(replay_of(*trial, one));
      wanted.emplace_back(trial, one);
      timeout = std::max(timeout, timeouts_.contains(one) ? timeouts_[one] : full_timeout_);
    }
  }
  if (replays.empty()) return;
  std::vector<ReplayOutcome> outcomes = players_.run_all(replays, std::min(timeout, full_timeout_));
  for (size_t index = 0; index < wanted.size(); ++index)
    wanted[index].first->outcomes[wanted[index].second] = std::move(outcomes[index]);
}

void Checks::run_afresh(Trial& trial, const std::vector<Run>& runs) {
  const bool shared = std::exchange(shares_processes_, false);
  if (trial.outcomes.at(Run::suspect).has_shared_process) {
    // Until the new outcome is there, an interruption must find the old one.
    Trial again = trial;
    again.outcomes.erase(Run::suspect);
    run({&again}, runs);
    trial = std::move(again);
  }
  run({&trial}, runs);
  shares_processes_ = shared;
}

void Checks::consult(Trial& trial) {
  try {
    if (trial.launch.form != Launch::Form::source) throw std::runtime_error("needs a source");
    if (!trial.launch.kernel.empty()) oclgrind_.emplace();
  } catch (const std::runtime_error& error) {
    lack_of_oclgrind_ = error.what();
  }
  constexpr double patience_with_oclgrind = 30;
  timeouts_[Run::oclgrind] = patience_with_oclgrind;
  run({&trial}, checkers_of(trial.launch));
  if (trial.outcomes.contains(Run::oclgrind)) fit_oclgrind_to(trial);
  // An edit easily makes a race, which the two sides then settle differently.
  seeks_races_by_order_ =
      reference_ && failure_->is_wrong_data() && trial.launch.form == Launch::Form::source &&
      !(trial.outcomes.contains(Run::oclgrind) && opinion(trial, Run::oclgrind).could_run);
  run({&trial}, checkers_of(trial.launch));
}

void Checks::fit_oclgrind_to(Trial& trial) {
  const auto simulated = [&]() -> const ReplayOutcome& { return trial.outcomes.at(Run::oclgrind); };
  const auto again = [&] {
    trial.outcomes.erase(Run::oclgrind);
    run({&trial}, {Run::oclgrind});
  };
  if ((simulated().is_unfit() || simulated().report.ending == replay::Ending::result) &&
      oclgrind_->use_older_language(trial.launch))
    again();
  if (simulated().report.ending == replay::Ending::result && trial.draft && oclgrind_->stop_guarding())
    again();
  if ((simulated().signal != 0 || Oclgrind::has_given_up(simulated())) &&
      oclgrind_->stop_tracking_uninitialised())
    again();
  // It is the first to meet a loop that an edit has made endless.
  constexpr double shortest = 3;
  timeouts_[Run::oclgrind] = simulated().has_hung ? shortest : std::max(shortest, 5 * simulated().seconds);
}

const std::string* Checks::right_output(const Trial& trial) const {
  const replay::Index output = output_of(trial.launch);
  if (output == replay::none) return nullptr;
  if (!reference_ && trial.computes_as_recorded) return &*trial.launch.memories[output].expected;
  const bool is_simulated = !trial.outcomes.contains(Run::reference) && Oclgrind::runs_all_of(trial.launch);
  const auto* memories = trial.memories_after(is_simulated ? Run::oclgrind : Run::reference);
  return memories ? &memories->at(output) : nullptr;
}

bool Checks::shows_failure(const Trial& trial) const {
  return failure_->is_shown_by(trial.launch, trial.outcomes.at(Run::suspect), right_output(trial));
}

Opinion::Data Checks::compared(const LaunchMemory& memory, std::string_view right,
                               std::string_view other) const {
  const Gap gap = failure_->gap_between(memory, right, other);
  if (gap.is_infinite || failure_->is_wide(gap)) return Opinion::Data::other;
  return gap.integer > 0 || gap.real > failure_->noise().error ? Opinion::Data::rounded : Opinion::Data::same;
}

// Of a large launch, Oclgrind leaves most of the output as it was.
Opinion::Data Checks::partial_simulation_against(const Trial& trial, std::string_view right) const {
  const replay::Index index = output_of(trial.launch);
  const LaunchMemory& output = trial.launch.memories[index];
  std::string simulated = trial.memories_after(Run::oclgrind)->at(index);
  const size_t width = scalar_of(output).width;
  for (size_t at = 0; at < simulated.size(); at += width) {
    if (simulated.compare(at, width, output.before, at, width) == 0) right.copy(&simulated[at], width, at);
  }
  return compared(output, right, simulated);
}

Opinion Checks::opinion_of_poisoned(const Trial& trial) const {
  Opinion opinion{.could_run = true};
  const auto* const plain = trial.memories_after(reference_ ? Run::reference : Run::suspect);
  for (size_t index = 0; index < trial.launch.memories.size(); ++index) {
    const LaunchMemory& memory = trial.launch.memories[index];
    const std::string& all = trial.memories_after(Run::poisoned)->at(index);
    const Region padded = cells_with_poison(trial.launch, memory);
    const std::string inside = resized(all, padded, cells_of(memory), 0);
    if (resized(inside, cells_of(memory), padded, other_poison) != all)
      opinion.faults.insert("a write out of bounds");
    if (!memory.expected || !plain) continue;
    opinion.data = compared(memory, plain->at(index), inside);
    if (opinion.data == Opinion::Data::other)
      opinion.faults.insert("an output that changes from run to run, or with what lies outside its memory");
  }
  return opinion;
}

Opinion Checks::opinion(const Trial& trial, Run run) const {
  const ReplayOutcome& outcome = trial.outcomes.at(run);
  Opinion opinion{.could_run = outcome.is_same()};
  if (run == Run::oclgrind) {
    opinion.faults = Oclgrind::complaints_in(outcome);
    opinion.could_run = !opinion.faults.empty() || (outcome.is_same() && !Oclgrind::has_given_up(outcome));
  }
  if (!opinion.could_run || !outcome.is_same()) return opinion;
  if (run == Run::poisoned) return opinion_of_poisoned(trial);
  if (run == Run::reordered) {
    const auto is_of_order = [](const runner::WrapperNote& note) {
      return note.code == api::codes::order_dependent || note.code == api::codes::unrepeatable;
    };
    if (std::ranges::any_of(outcome.findings, is_of_order))
      opinion.faults.insert("a result that depends on the order of work-items");
    return opinion;
  }
  const replay::Index output = output_of(trial.launch);
  const std::string* const right = right_output(trial);
  if (!right) return opinion;
  opinion.data = run == Run::oclgrind && !Oclgrind::runs_all_of(trial.launch)
                     ? partial_simulation_against(trial, *right)
                     : compared(trial.launch.memories[output], *right, outcome.memories.at(0).at(output));
  return opinion;
}

std::string Checks::name_of(const Trial& trial, Run run) const {
  const char* const side = reference_ && run != Run::suspect ? "the reference" : "the suspect";
  if (run == Run::oclgrind) return oclgrind_->name(trial);
  return fmt::format("{}{}", side,
                     run == Run::poisoned      ? " under other poison"
                     : run == Run::unoptimised ? " with -cl-opt-disable"
                     : run == Run::reordered   ? " in another order"
                                               : "");
}

}  // namespace ocltst::reduce
