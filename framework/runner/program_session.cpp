#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include <ocltst/api/recorder.hpp>
#include <ocltst/api/session.hpp>
#include <ocltst/protocol/posix.hpp>
#include <ocltst/runner/installation.hpp>
#include <ocltst/runner/interruption.hpp>
#include <ocltst/runner/post_mortem.hpp>
#include <ocltst/runner/program_session.hpp>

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
  Environment changes = environment_for(program.configuration);
  changes["LD_LIBRARY_PATH"] = before_inherited(installed("dispatch"), "LD_LIBRARY_PATH");
  changes["OCLTST_WRAP"] = fmt::format("{}", fmt::join(program.configuration.wrappers, "\n"));
  changes["OCLTST_DIRECTORY"] = std::filesystem::current_path();
  changes["OCLTST_OUT"] = std::filesystem::current_path() / program.files_folder;
  changes[api::session::variable] = folder_.path();
  return changes;
}

void ProgramSession::read_notes(const std::function<void(const WrapperNote&)>& on_note) {
  std::ifstream file(folder_.path() / api::session::notes_file, std::ios::binary | std::ios::ate);
  if (!file) return;
  outcome_.made_calls = true;
  const std::streamoff size =
      file.tellg();  // Only what is there now, so that a flood cannot hold the runner.
  file.seekg(notes_read_);
  std::string head;
  for (WrapperNote note; notes_read_ < size && std::getline(file, head, '\0') &&
                         std::getline(file, note.text, '\0') && !file.eof();) {
    notes_read_ += std::ssize(head) + std::ssize(note.text) + 2;
    if (head.empty() || head[0] < '0' || head[0] > '0' + static_cast<int>(api::NoteKind::file)) continue;
    note.kind = static_cast<api::NoteKind>(head[0] - '0');
    note.wrapper = head.substr(1);
    outcome_.has_finding |= note.kind == api::NoteKind::finding;
    if (outcome_.notes.size() < ProgramOutcome::most_notes) outcome_.notes.push_back(note);
    if (on_note) on_note(note);
  }
}

ProgramOutcome ProgramSession::finish(int status, std::optional<double> timed_out_after, pid_t process) {
  read_notes();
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
  }
  for (const auto& [other, threads] : processes) {
    if (!was_in_call(threads)) continue;
    outcome_.other_deaths.push_back(
        fmt::format("process {} was last seen {}{}", other, calls_in_flight(threads), calls_before(threads)));
  }
  return std::move(outcome_);
}

}  // namespace ocltst::runner
