#include <fmt/format.h>

#include <ocltst/api/capture_format.hpp>
#include <ocltst/campaigns/failure.hpp>
#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/replay/queries.hpp>

namespace ocltst::campaigns {
namespace {

using replay::Judged;

constexpr const char* check_for_misuse = "check:leaks=off";

std::filesystem::path capture_in(const std::filesystem::path& folder) {
  return folder / std::string(capture::file_stem).append(trace::file_extension);
}

// Runs one stage for the witnesses that are left, and drops those that it rules out.
void sift(ReplayRig& rig, std::vector<std::optional<Witness>>& witnesses, double timeout_seconds,
          const std::function<Replay(Witness&)>& replay_of,
          const std::function<bool(Witness&, ReplayOutcome&)>& stays) {
  std::vector<Replay> replays;
  for (auto& witness : witnesses) {
    if (witness) replays.push_back(replay_of(*witness));
  }
  std::vector<ReplayOutcome> outcomes = rig.run_all(replays, timeout_seconds);
  auto outcome = outcomes.begin();
  for (auto& witness : witnesses) {
    if (witness && !stays(*witness, *outcome++)) witness.reset();
  }
}

}  // namespace

Failure::Failure(ReplayRig& rig, const ReplayOptions& options, const ReplaySide& suspect,
                 const ReplaySide* reference)
    : rig_(rig), reference_(reference) {
  first_.replay = {.side = &suspect, .request = {.tolerance = options.tolerance}};
  load(only_capture(options));
  print_left_out(script_);
  full_timeout_ = replay_timeout(script_, options.timeout_seconds);
  reference ? find_beside_reference() : find_alone();
  // Each part that still hangs costs the whole limit.
  const ReplayOutcome& outcome = first_.outcome;
  constexpr double shortest_hang = 3;
  suspect_timeout_ =
      std::min(full_timeout_, outcome.has_hung ? std::max(shortest_hang, 10 * outcome.report.seconds)
                                               : patience_after(outcome.seconds));
}

void Failure::load(const std::filesystem::path& capture) {
  script_ = replay::load_capture(capture);
  refuse_if_partial(script_);
  selector_.emplace(script_);
  first_.replay.capture = capture;
  first_.selection.assign(script_.steps.size(), true);
}

void Failure::find_alone() {
  replay::Request& request = first_.replay.request;
  request.judged = Judged::results;
  first_.outcome = rig_.run(first_.replay, full_timeout_);
  if (first_.outcome.is_same()) {
    // Programs ask for what may not be there, so a query's error is not the failure.
    const auto failed = std::ranges::find_if(script_.steps, [](const replay::Step& step) {
      return step.has_failed && !replay::is_query(*step.function);
    });
    if (failed != script_.steps.end()) {
      request.must_succeed = failed->origin;
      first_.outcome = rig_.run(first_.replay, full_timeout_);
    }
  }
  if (first_.outcome.is_same()) {
    throw std::runtime_error(
        "the failure does not show on replay: nothing crashes, hangs or returns an error on " +
        first_.replay.side->description() + ". For wrong data, give a --reference");
  }
  const replay::Report& report = first_.outcome.report;
  if (report.call > script_.first_gap && request.must_succeed == replay::none &&
      !script_.unfinished.contains(report.call)) {
    throw std::runtime_error(
        fmt::format("the replay ends with \"{}\", perhaps only for lack of call {}; a --reference can tell",
                    first_.outcome.symptom(), script_.first_gap));
  }
  if (report.ending == replay::Ending::callback)
    throw std::runtime_error(first_.outcome.symptom() +
                             "; only a --reference can tell whether fewer calls should call back");
}

void Failure::find_beside_reference() {
  const auto folder = rig_.new_path();
  const ReplayOutcome there =
      rig_.run({first_.replay.capture, reference_, {.judged = Judged::nothing}, {}, {"capture"}, folder},
               full_timeout_);
  if (!there.is_same())
    throw std::runtime_error("the capture does not pass on the reference: it " + there.symptom());
  reference_timeout_ = std::min(full_timeout_, patience_after(there.seconds));
  load(capture_in(folder));

  // A crash, a hang or an error matters more than data that differs before it.
  first_.replay.request.judged = Judged::results;
  first_.outcome = rig_.run(first_.replay, full_timeout_);
  if (!first_.outcome.is_same()) return;
  first_.replay.request.judged = Judged::all;
  leave_out_unrepeatable_reads();
  first_.replay.selection = first_.selection;
  first_.outcome = rig_.run(first_.replay, full_timeout_);
  if (first_.outcome.is_same()) {
    throw std::runtime_error(
        fmt::format("the failure does not show on replay: {} does the same as the reference, {}",
                    first_.replay.side->description(), reference_->description()));
  }
}

// Data that the reference does not give twice is no measure for the suspect.
void Failure::leave_out_unrepeatable_reads() {
  constexpr int most_reads = 20;
  for (int count = 0;; ++count) {
    Replay again{first_.replay.capture, reference_, first_.replay.request, first_.selection};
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
    first_.selection.at(script_.steps.at(outcome.report.step).leader) = false;
    first_.selection = selector_->closed(first_.selection).value_or(first_.selection);
  }
}

bool Failure::is_shown_by(const ReplayOutcome& outcome) const {
  const ReplayOutcome& wanted = first_.outcome;
  return outcome.report.ending == wanted.report.ending && outcome.report.actual == wanted.report.actual &&
         outcome.has_hung == wanted.has_hung && outcome.death.empty() == wanted.death.empty() &&
         std::string_view(outcome.report.function) == wanted.report.function;
}

bool Failure::is_clean(const ReplayOutcome& outcome) {
  const auto misuse = std::ranges::find_if(
      outcome.findings, [](const std::string& text) { return text.starts_with("check: "); });
  if (misuse != outcome.findings.end()) last_misuse_ = *misuse;
  return misuse == outcome.findings.end();
}

std::vector<std::optional<Witness>> Failure::try_all(const std::vector<replay::Selection>& selections,
                                                     bool repeats_inputs) {
  std::vector<std::optional<Witness>> witnesses;
  for (const replay::Selection& selection : selections) {
    witnesses.emplace_back(Witness{selection, first_.replay})->replay.selection = selection;
    if (reference_) continue;
    witnesses.back()->replay.wrappers = {check_for_misuse};
    witnesses.back()->replay.request.repeats_inputs = repeats_inputs;
  }
  std::vector<std::filesystem::path> folders;
  if (reference_) {
    const auto on_reference = [&](Witness& witness) {
      const auto& folder = folders.emplace_back(rig_.new_path());
      const auto whole = std::exchange(witness.replay.capture, capture_in(folder));
      return Replay{whole,
                    reference_,
                    {.judged = Judged::results, .repeats_inputs = repeats_inputs},
                    std::exchange(witness.replay.selection, {}),
                    {"capture", check_for_misuse},
                    folder};
    };
    sift(rig_, witnesses, reference_timeout_, on_reference,
         [&](Witness&, ReplayOutcome& outcome) { return is_clean(outcome) && outcome.is_same(); });
  }
  sift(
      rig_, witnesses, suspect_timeout_, [](Witness& witness) { return witness.replay; },
      [&](Witness& witness, ReplayOutcome& outcome) {
        witness.outcome = std::move(outcome);
        return is_shown_by(witness.outcome) && is_clean(witness.outcome);
      });
  if (first_.outcome.report.ending == replay::Ending::data) {
    const auto with_other_contents = [&](Witness& witness) {
      Replay again{witness.replay.capture, reference_, witness.replay.request};
      again.request.poisons_memory = true;
      return again;
    };
    sift(rig_, witnesses, reference_timeout_, with_other_contents,
         [](Witness&, ReplayOutcome& outcome) { return outcome.is_same(); });
  }
  for (size_t index = 0; index < folders.size(); ++index) {
    if (!witnesses[index]) remove_all(folders[index]);
  }
  return witnesses;
}

std::optional<ReplayOutcome> Failure::show_again(const Witness& witness) {
  const ReplayOutcome outcome = rig_.run(witness.replay, full_timeout_);
  return is_shown_by(outcome) ? std::optional(outcome) : std::nullopt;
}

bool Failure::may_change_inputs(const replay::Selection& selection) const {
  bool has_input = false;
  for (const replay::Step& step : script_.steps) {
    if (!selection[step.origin]) continue;
    if (!reference_ && step.enqueues() && step.operand("kernel")) return false;
    has_input |= step.kind == replay::Step::Kind::store;
    step.for_each_variable(
        [&](replay::Index index) { has_input |= script_.variables[index].contents != replay::none; });
  }
  return has_input;
}

}  // namespace ocltst::campaigns
