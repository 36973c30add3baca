#include "shrinker.hpp"

#include <fmt/core.h>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/replay/emit/c_text.hpp>

namespace ocltst::findings {

std::string ending_of(const runner::ProgramOutcome& outcome) {
  if (!outcome.death.empty()) return outcome.death.substr(0, outcome.death.find("; calls before"));
  if (outcome.exit_code == 0) return "passed";
  const std::string_view said = base::trimmed(outcome.output);
  return fmt::format("said: {}", said.substr(said.rfind('\n') + 1));
}

Shrinker::Shrinker(const Showing& showing, Setting setting)
    : showing_(showing), setting_(std::move(setting)), required_(showing.required()) {}

void Shrinker::find() {
  for (const replay::Candidate& candidate : showing_.candidates()) {
    if (try_candidate(candidate, false) && best_->is_steady) return;
  }
  if (!best_) throw Obstacle(last_refusal_.empty() ? "its calls cannot be put in order" : last_refusal_);
}

bool Shrinker::try_candidate(const replay::Candidate& candidate, bool may_be_invalid) {
  tried_.insert(candidate.selection);
  try {
    if (!try_source(showing_.source(candidate, setting_.program), may_be_invalid)) return false;
  } catch (const std::runtime_error& why) {
    last_refusal_ = why.what();
    return false;
  }
  current_ = candidate;
  return true;
}

bool Shrinker::try_source(const std::string& source, bool may_be_invalid) {
  const auto program = build_c(source, setting_.folder);
  const auto shows = [&] {
    const runner::ProgramOutcome outcome =
        setting_.bench.run(program, showing_.result().emulated, setting_.patience_seconds);
    if (showing_.is_shown_by(outcome, source)) return true;
    last_refusal_ =
        fmt::format("as C, its calls do not fail in that way: the program {}", ending_of(outcome));
    return false;
  };
  if (!shows()) return false;
  // Each hang costs the whole limit.
  const bool is_steady = showing_.result().status == results::Status::timeout || shows();
  if ((best_ && !is_steady) || (may_be_invalid && misuses_opencl(program))) return false;
  setting_.keep(best_.emplace(source, is_steady));
  return true;
}

bool Shrinker::misuses_opencl(const std::filesystem::path& program) const {
  Bench checked = setting_.bench;
  checked.side.configuration.wrappers.insert(checked.side.configuration.wrappers.begin(), "check:leaks=off");
  return std::ranges::any_of(
      checked.run(program, showing_.result().emulated, setting_.patience_seconds).notes,
      [](const runner::WrapperNote& note) {
        return note.wrapper == "check" && note.kind == api::NoteKind::finding;
      });
}

std::optional<size_t> Shrinker::offer(std::vector<replay::Candidate> wanted) {
  if (runner::watch_time() >= deadline_) return std::nullopt;
  replay::Candidate& candidate = wanted.at(0);
  auto closed = showing_.selections().closed(std::move(candidate.selection));
  if (!closed || tried_.contains(*closed)) return std::nullopt;
  candidate.selection = *std::move(closed);
  // Where a check failed, what is required keeps the calls as valid as they were.
  const bool may_be_invalid = showing_.result().status != results::Status::fail;
  return try_candidate(candidate, may_be_invalid) ? std::optional<size_t>(0) : std::nullopt;
}

void Shrinker::take_out_calls(double deadline) {
  deadline_ = deadline;
  if (best_->is_steady) reduce::take_out_calls(*this);
}

void Shrinker::shrink_kernel(const std::filesystem::path& capture, double deadline) {
  constexpr double shortest_that_helps = 5;
  const double seconds = deadline - runner::watch_time();
  if (!showing_.may_shrink_kernel() || seconds < shortest_that_helps) return;
  const std::filesystem::path file = setting_.folder / "shrunk.c";
  std::vector<std::string> words = setting_.bench.words();
  words.insert(words.begin(), {"reduce", capture, "-j", "1", "--emit", file, "--timeout",
                               fmt::format("{}", setting_.patience_seconds)});
  run_ocltst(std::move(words), seconds);
  if (!exists(file)) return;
  const std::string shrunk = base::read_file(file);
  const std::string source = replay::c_comment(setting_.program.heading) + shrunk;
  if (source.size() >= best_->source.size() || shrunk.find("\n// Unreliable: ") != std::string::npos) return;
  try_source(source, false);
}

}  // namespace ocltst::findings
