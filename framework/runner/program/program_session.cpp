#include "program_session.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include <ocltst/host/note_codes.hpp>
#include <ocltst/host/recorder.hpp>
#include <ocltst/host/session.hpp>
#include <ocltst/process/installation.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/process/post_mortem.hpp>

namespace ocltst::runner {
namespace {

using CallsByProcess = std::map<pid_t, std::vector<results::ThreadCalls>>;

CallsByProcess read_recorders(const std::filesystem::path& folder) {
  CallsByProcess processes;
  std::error_code removed;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder, removed)) {
    if (file.extension() != api::session::recorder_extension) continue;
    std::string memory(api::recorder_size, '\0');
    std::ifstream(file, std::ios::binary).read(memory.data(), std::ssize(memory));
    processes[std::atoi(file.stem().c_str())] = recorded_threads(memory.data());
  }
  return processes;
}

bool was_in_call(const std::vector<results::ThreadCalls>& threads) {
  return !threads.empty() && !threads.front().in_flight.empty();
}

}  // namespace

ProgramSession::ProgramSession() : started_(watch_time()) {}

Environment ProgramSession::environment_of(const Program& program) const {
  Environment changes =
      folder_.environment(installed("dispatch"), program.configuration.wrappers, program.files_folder);
  changes.merge(environment_for(program.configuration));
  changes.insert(program.environment.begin(), program.environment.end());
  return changes;
}

void ProgramSession::read_notes(const std::function<void(const WrapperNote&)>& on_note) {
  folder_.read_notes([&](const WrapperNote& note) {
    outcome_.has_finding |= note.kind == api::NoteKind::finding;
    doubts_.add({note.code, note.source});
    if (outcome_.notes.size() < ProgramOutcome::most_notes) outcome_.notes.push_back(note);
    if (on_note && note.is_shown()) on_note(note);
  });
}

ProgramOutcome ProgramSession::finish(int status, std::optional<double> timed_out_after, pid_t process) {
  read_notes();
  if (const auto reason = folder_.why_unwatched()) outcome_.unwatched.push_back(*reason);
  outcome_.made_calls = folder_.made_calls();
  outcome_.doubts = doubts_.reasons();
  // A sub-test has a verdict of its own, and a program only the wrapper's.
  const auto unchecked = std::ranges::find(outcome_.notes, api::codes::unchecked, &WrapperNote::code);
  if (unchecked != outcome_.notes.end())
    outcome_.doubts.push_back(fmt::format(
        "--wrap {} could not check every launch; its setting lenient accepts that", unchecked->source));
  outcome_.seconds = watch_time() - started_;
  outcome_.timed_out = timed_out_after.has_value();
  if (!timed_out_after && WIFEXITED(status)) outcome_.exit_code = WEXITSTATUS(status);
  if (!timed_out_after && WIFSIGNALED(status)) outcome_.signal = WTERMSIG(status);

  CallsByProcess processes = read_recorders(folder_.path());
  if (process == 0 && outcome_.exit_code != 0 && !processes.empty()) {
    process = std::ranges::max_element(processes, {}, [](const auto& one) {
                return was_in_call(one.second);
              })->first;
  }
  const auto own = std::exchange(processes[process], {});
  if (!outcome_.exit_code || (outcome_.exit_code != 0 && was_in_call(own))) {
    const auto cause =
        timed_out_after ? fmt::format("timed out after {:g} s", *timed_out_after) : cause_of(status);
    outcome_.death = fmt::format("{} {}{}", cause, calls_in_flight(own), calls_before(own));
    outcome_.died_in_call = was_in_call(own);
  }
  for (const auto& [other, threads] : processes) {
    if (!was_in_call(threads)) continue;
    outcome_.other_deaths.push_back(
        fmt::format("process {} was last seen {}{}", other, calls_in_flight(threads), calls_before(threads)));
  }
  return std::move(outcome_);
}

}  // namespace ocltst::runner
