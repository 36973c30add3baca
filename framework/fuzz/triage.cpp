#include "triage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <ocltst/base/files.hpp>
#include <ocltst/results/output_file.hpp>

#include "file_check.hpp"
#include "finding.hpp"
#include "reducer.hpp"

namespace ocltst::fuzz {
namespace {

constexpr size_t most_vague_suspects = 16;
constexpr int most_confirming_runs = 3;
// A symptom that never leads to a file must not take all the time.
constexpr int most_attempts_at_a_symptom = 5;

}  // namespace

bool Triage::is_repeat(const CaseRun& run) {
  Cause* const cause = causes_.likely_cause_of(run);
  if (cause == nullptr || cause->is_unchecked) return false;
  Causes::count_repeat(*cause, run);
  return true;
}

bool Triage::is_certainly_new(const CaseRun& run) const {
  return !run.symptom.is_vague() || std::ranges::none_of(causes_.all(), [&](const Cause& cause) {
    return cause.symptom.is_vague() && cause.generator == run.name.generator() && !cause.is_unchecked;
  });
}

void Triage::add(CaseRun failure) {
  if (is_repeat(failure)) return;
  const Symptom& symptom = failure.symptom;
  const auto is_alike = [&](const Suspect& suspect) { return suspect.run.symptom == symptom; };
  if (symptom.is_vague()) {
    if (std::cmp_less(std::ranges::count_if(suspects_, is_alike), most_vague_suspects))
      return suspects_.push_back({std::move(failure)});
    ++unexamined_;
  } else if (const auto twin = std::ranges::find_if(suspects_, is_alike); twin != suspects_.end()) {
    ++twin->repeats;
    twin->wasted_seconds += failure.result.seconds;
  } else if (const auto tried = given_up_.find(symptom.text());
             tried != given_up_.end() && tried->second >= most_attempts_at_a_symptom) {
    ++unexamined_;
  } else {
    suspects_.push_back({std::move(failure)});
  }
}

void Triage::confirm() {
  for (auto suspect = suspects_.begin(); suspect != suspects_.end() && rig_.has_room(); ++suspect) {
    if (suspect->state != Suspect::State::fresh) continue;
    // The others may yet turn out to be repeats.
    const auto is_ahead = [&](const Suspect& other) {
      return other.state != Suspect::State::fresh && other.run.symptom == suspect->run.symptom &&
             other.run.name.generator() == suspect->run.name.generator();
    };
    if (std::ranges::any_of(suspects_, is_ahead)) continue;
    suspect->state = Suspect::State::confirming;
    rig_.start(suspect->run.name, CaseRig::Purpose::confirm, rig_.long_timeout_seconds(),
               [this, suspect](CaseRun run) { take_second_run(suspect, std::move(run)); });
  }
}

void Triage::take_second_run(Suspects::iterator suspect, CaseRun run) {
  const bool fails = run.is_described && is_failure(run.result.status);
  // What passes when it has the time was only slow.
  const bool was_slow =
      !fails && suspect->run.symptom.is_hang() && run.result.seconds > rig_.timeout_seconds() / 3;
  if (fails) {
    // Frames that differ from run to run are those of a bystander, and no reduction could keep them.
    const bool is_steady = run.symptom == suspect->run.symptom || run.symptom.is_vague();
    suspect->run = std::move(run);
    if (is_steady) {
      suspect->state = Suspect::State::confirmed;
      return;
    }
  }
  if (!was_slow && ++suspect->tries < most_confirming_runs) {
    suspect->state = Suspect::State::fresh;
    return;
  }
  if (!was_slow)
    give_up(suspect->run, fails ? "it fails in another way each time" : "it passes in a worker of its own");
  suspects_.erase(suspect);
}

// Generators take turns, lest one's many errors keep the other's wrong data waiting. Then a symptom that
// tells its cause goes first, and of those the one that costs the search most.
Triage::Suspects::iterator Triage::next_suspect(bool only_certain) {
  const auto rank = [&](const Suspect& suspect) {
    const bool is_certain = is_certainly_new(suspect.run);
    const bool is_ready = suspect.state == Suspect::State::confirmed && (is_certain || !only_certain);
    return std::tuple(is_ready, -examining_seconds_[suspect.run.name.generator()], is_certain,
                      !suspect.run.symptom.is_hang(), suspect.wasted_seconds);
  };
  const auto best = std::ranges::max_element(suspects_, {}, rank);
  return best != suspects_.end() && std::get<0>(rank(*best)) ? best : suspects_.end();
}

// A finding that passes today explains nothing.
void Triage::check_earlier(Cause& cause) {
  log_.set_activity("rerunning an earlier finding");
  if (check_file(rig_, cause.file, cause.symptom).verdict == FileCheck::Verdict::does_not) {
    log_.say(fmt::format("{} does not fail here", cause.file.string()));
    causes_.forget(cause);
  } else {
    cause.is_unchecked = false;
  }
}

void Triage::examine_next(bool only_certain) {
  const auto suspect = next_suspect(only_certain);
  const double started = log_.elapsed();
  double& spent = examining_seconds_[suspect->run.name.generator()];
  if (Cause* const cause = causes_.likely_cause_of(suspect->run)) {
    if (cause->is_unchecked) check_earlier(*cause);
  } else {
    rig_.require_device();
    log_.say(fmt::format("REDUCING  {}  {}", suspect->run.result.id, suspect->run.symptom.text()));
    log_.set_activity("reducing");
    steps_ = {suspect->run};
    reduce(rig_, steps_);
    conclude(*suspect, started);
    steps_.clear();
    suspects_.erase(suspect);
  }
  spent += log_.elapsed() - started;
  log_.set_activity("");
  suspects_.remove_if([&](const Suspect& other) {
    return other.state != Suspect::State::confirming && is_repeat(other.run);
  });
}

// A step may have failed only by chance, or only in its worker. Then one further back is tried.
void Triage::conclude(const Suspect& suspect, double started) {
  for (size_t back = 0, last = steps_.size() - 1;; back = std::min(last, 2 * back + 1)) {
    const CaseRun& run = steps_[last - back];
    Cause* cause = causes_.cause_of(run);
    for (; cause != nullptr && cause->is_unchecked; cause = causes_.cause_of(run)) check_earlier(*cause);
    if (cause != nullptr && (cause->is_earlier || cause->lines <= lines_of(run))) {
      log_.say(fmt::format("REPEAT  of {}  ({:.0f} s)", cause->file.string(), log_.elapsed() - started));
      return Causes::count_repeat(*cause, run);
    }
    const Finding draft{run, rig_.setting().device};
    const auto file = rig_.scratch_folder() / ("draft" + run.extension);
    base::write_file(file, draft.text());
    const FileCheck check = check_file(rig_, file, run.symptom);
    if (check.verdict == FileCheck::Verdict::cannot_run)
      return record(run, "only as a sub-test; " + check.message, suspect, started);
    if (check.verdict == FileCheck::Verdict::fails_alike)
      return record(run,
                    check.runs == 1 ? "this file was run, and failed" : "this file fails, but not every time",
                    suspect, started);
    if (back == last) return give_up(run, "its file does not fail as it does");
  }
}

void Triage::record(const CaseRun& run, const std::string& checked, const Suspect& suspect, double started) {
  const Finding finding{run, rig_.setting().device, rig_.rerun(run.name), checked};
  Cause cause{.generator = run.name.generator(),
              .symptom = run.symptom,
              .traits = run.traits,
              .lines = lines_of(run),
              .file = log_.findings_folder() / finding.file_name(),
              .repeats = suspect.repeats,
              .wasted_seconds = suspect.wasted_seconds};
  results::write_output(cause.file, finding.text());
  log_.say(fmt::format("FINDING  {}  ({} lines, {:.0f} s)", cause.file.string(), cause.lines,
                       log_.elapsed() - started));
  for (const Cause* same = nullptr; (same = causes_.cause_of(run)) != nullptr && !same->is_earlier;) {
    log_.say(fmt::format("  in place of {}", same->file.string()));
    cause.repeats += same->repeats + 1;
    cause.wasted_seconds += same->wasted_seconds;
    if (same->file != cause.file) remove(same->file);
    causes_.forget(*same);
  }
  causes_.add(std::move(cause));
}

void Triage::give_up(const CaseRun& run, const std::string& why) {
  const std::string story =
      fmt::format("{} ({}): {}; rerun: {}", run.result.id, run.symptom.text(), why, rig_.rerun(run.name));
  if (++given_up_[run.symptom.text()] == 1) log_.say("UNCONFIRMED  " + story);
  if (first_given_up_.empty()) first_given_up_ = story;
}

void Triage::keep_unfinished() {
  const auto keep = [&](const CaseRun& run) {
    if (causes_.likely_cause_of(run) != nullptr) return;
    const Finding finding{run, rig_.setting().device, rig_.rerun(run.name), "only as a sub-test", false};
    const auto file = log_.findings_folder() / finding.file_name();
    results::write_output(file, finding.text());
    causes_.add({run.name.generator(), run.symptom, run.traits, lines_of(run), file});
  };
  if (!steps_.empty()) keep(steps_.back());
  suspects_.remove_if([&](const Suspect& suspect) {
    if (suspect.state == Suspect::State::confirmed && is_certainly_new(suspect.run)) keep(suspect.run);
    return causes_.likely_cause_of(suspect.run) != nullptr;
  });
}

bool Triage::has_finding() const { return std::ranges::count(causes_.all(), false, &Cause::is_earlier) > 0; }

std::vector<std::string> Triage::doubts() const {
  std::vector<std::string> doubts;
  if (!first_given_up_.empty()) {
    int count = 0;
    for (const auto& entry : given_up_) count += entry.second;
    doubts.push_back(
        fmt::format("{} failures could not be confirmed, the first being {}", count, first_given_up_));
  }
  if (const uint64_t left = unexamined_ + suspects_.size(); left > 0)
    doubts.push_back(fmt::format("{} failures were not examined; the journal has them", left));
  return doubts;
}

}  // namespace ocltst::fuzz
