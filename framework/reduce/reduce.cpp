// Delta debugging over the calls of a capture: it takes out runs of them, from half of all down to single
// ones.
#include <fmt/format.h>

#include <unordered_set>

#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>

#include "failure.hpp"

namespace ocltst::campaigns {
namespace {

using replay::Index;
using replay::Selection;

class Reducer {
 public:
  Reducer(Failure& failure, uint32_t workers)
      : failure_(failure),
        steps_(failure.script().steps),
        workers_(workers),
        failing_(failure.first().outcome.report.step) {
    if (failing_ >= steps_.size()) failing_ = replay::none;
    required_ = failure.required(failing_);
  }

  const std::optional<Witness>& best() const { return best_; }

  void run() {
    fmt::print("it shows with {}\n", counted(calls_in(failure_.first().selection), "call"));
    std::fflush(stdout);
    // Many failures need no more than their own call does, and hardly any needs what comes after it.
    Selection until_failure = failure_.first().selection;
    for (const replay::Step& step : steps_) {
      if (step.origin > failing_ && step.inside == replay::none && !required_[step.origin])
        until_failure[step.origin] = false;
    }
    if (!try_these({required_, until_failure})) try_these({failure_.first().selection});
    for (size_t length = (removable().size() + 1) / 2; length > 0;) {
      const bool has_shrunk = sweep(length);
      length = length > 1 ? std::min((length + 1) / 2, removable().size()) : has_shrunk ? 1 : 0;
    }
    if (!best_ || !failure_.may_change_inputs(current())) return;
    if (auto plainer = failure_.try_all({current()}, true); plainer[0]) best_ = std::move(plainer[0]);
  }

 private:
  const Selection& current() const { return best_ ? best_->selection : failure_.first().selection; }

  size_t calls_in(const Selection& selection) const {
    return std::ranges::count_if(steps_, [&](const replay::Step& step) {
      return step.kind == replay::Step::Kind::call && selection[step.origin];
    });
  }

  std::vector<Index> removable(Index before = replay::none) const {
    std::vector<Index> found;
    for (const replay::Step& step : steps_) {
      if (step.origin < before && current()[step.origin] && step.leader == replay::none &&
          !required_[step.origin])
        found.push_back(step.origin);
    }
    return found;
  }

  // From the last call to the first, since a call can only go after those that need it.
  bool sweep(size_t length) {
    bool has_shrunk = false;
    for (std::vector<Index> rest = removable(); !rest.empty();) {
      std::vector<Selection> candidates;
      std::vector<Index> starts;
      while (!rest.empty() && candidates.size() < workers_) {
        Selection& candidate = candidates.emplace_back(current());
        starts.emplace_back();
        for (size_t count = 0; count < length && !rest.empty(); ++count, rest.pop_back())
          candidate[starts.back() = rest.back()] = false;
      }
      if (const auto taken = try_these(candidates)) {
        has_shrunk = true;
        rest = removable(starts[*taken]);
      }
    }
    return has_shrunk;
  }

  // Takes the first that still shows the failure, and gives its position.
  std::optional<size_t> try_these(const std::vector<Selection>& wanted) {
    std::vector<Selection> candidates;
    std::vector<size_t> positions;
    for (size_t position = 0; position < wanted.size(); ++position) {
      auto closed = failure_.selector().closed(wanted[position]);
      if (!closed || (failing_ != replay::none && !(*closed)[failing_]) || refuted_.contains(*closed))
        continue;
      candidates.push_back(*std::move(closed));
      positions.push_back(position);
    }
    auto witnesses = failure_.try_all(candidates);
    tries_ += candidates.size();
    for (size_t index = 0; index < witnesses.size(); ++index) {
      if (!witnesses[index]) refuted_.insert(candidates[index]);
    }
    const auto first =
        std::ranges::find_if(witnesses, [](const auto& witness) { return witness.has_value(); });
    if (first == witnesses.end()) return std::nullopt;
    best_ = std::move(*first);
    fmt::print("it shows with {}, after {}\n", counted(calls_in(current()), "call"),
               counted(tries_, "candidate"));
    std::fflush(stdout);
    return positions[first - witnesses.begin()];
  }

  Failure& failure_;
  const std::vector<replay::Step>& steps_;
  uint32_t workers_;
  Index failing_;  // Every candidate keeps this step, and with it what is required.
  Selection required_;
  std::optional<Witness> best_;
  std::unordered_set<Selection> refuted_;
  size_t tries_ = 0;
};

// Of a steady failure, it is the same byte that is wrong each time.
void write_reproducer(const Witness& witness, const ReplayOptions& options, const ReplaySide* reference,
                      double timeout_seconds, bool is_steady = false, const std::string& caveat = "") {
  const Replay& shown = witness.replay;
  const replay::Report& report = witness.outcome.report;
  replay::Script script = replay::load_capture(shown.capture);
  replay::arrange(script, shown.request, shown.selection);
  std::string heading = "Symptom: " + witness.outcome.symptom();
  if (report.frames[0] != 0)
    heading += fmt::format("\nCrashes at: {}+{:#x}", report.library, report.frames[0]);
  if (!caveat.empty()) heading += "\nUnreliable: " + caveat;
  if (reference) heading += "\nPasses on: " + reference->description();
  if (reference && !shown.side->configuration.build_options.empty())
    heading += R"(, with -DBUILD_OPTIONS='""')";
  const size_t lines = write_c_file(*options.c_file, script,
                                    {.heading = heading,
                                     .judged = shown.request.judged,
                                     .tolerance = options.tolerance,
                                     .timeout_seconds = timeout_seconds,
                                     .shows_a_hang = witness.outcome.has_hung,
                                     .shows_an_exit = witness.outcome.exit_code.has_value(),
                                     .wrong_step = is_steady ? report.step : replay::none,
                                     .wrong_offset = report.offset},
                                    *shown.side);
  fmt::print("wrote {}: {} in {} lines\n", options.c_file->string(),
             counted(replay::count_calls(script), "call"), lines);
}

}  // namespace

int reduce_capture(const ReplayOptions& options, const ReplaySide& suspect, const ReplaySide* reference) {
  runner::catch_interruptions();
  ReplayRig rig(options.workers);
  Failure failure(rig, options, suspect, reference);
  fmt::print("failure: {}\n", results::printable(failure.first().outcome.symptom()));
  Reducer reducer(failure, options.workers);
  std::vector<ReplayOutcome> again;
  try {
    reducer.run();
    if (reducer.best()) again = failure.repeat(*reducer.best());
  } catch (const runner::Interrupted&) {
    write_reproducer(reducer.best().value_or(failure.first()), options, reference, failure.timeout_seconds());
    throw;
  }
  const std::optional<Witness>& best = reducer.best();
  if (!best) {
    throw std::runtime_error(failure.last_misuse().empty()
                                 ? "the failure does not show on replay a second time"
                                 : "the failure shows only while the program misuses OpenCL; " +
                                       failure.last_misuse());
  }
  const replay::Report& report = best->outcome.report;
  const size_t runs = again.size();
  std::erase_if(again, [&](const ReplayOutcome& outcome) { return !failure.is_shown_by(outcome); });
  const bool is_steady =
      report.ending == replay::Ending::data && std::ranges::all_of(again, [&](const ReplayOutcome& outcome) {
        return outcome.report.step == report.step && outcome.report.offset == report.offset;
      });
  const std::string caveat = again.size() == runs
                                 ? ""
                                 : fmt::format("these calls showed the failure in only {} of {}",
                                               again.size(), counted(runs, "more run"));
  write_reproducer(*best, options, reference, failure.timeout_seconds(), is_steady && caveat.empty(), caveat);
  if (!caveat.empty()) throw std::runtime_error(caveat);
  return runner::exit_as_expected;
}

}  // namespace ocltst::campaigns
