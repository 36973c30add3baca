#include "program_session.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include <ocltst/host/note_codes.hpp>
#include <ocltst/host/recorder.hpp>
#include <ocltst/host/session.hpp>
#include <ocltst/process/installation.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/process/post_mortem.hpp>
#include <ocltst/protocol/posix.hpp>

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

ProgramSession::ProgramSession()
    : alarm_(protocol::checked(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0), "cannot make a socket")),
      started_(watch_time()) {
  // Given no name, the kernel picks an abstract one.
  sockaddr_un address{AF_UNIX, {}};
  socklen_t size = sizeof address - 1;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  protocol::checked(bind(alarm_.get(), generic, sizeof address.sun_family), "cannot name a socket");
  protocol::checked(getsockname(alarm_.get(), generic, &size), "cannot name a socket");
  alarm_name_ = address.sun_path + 1;
}

Environment ProgramSession::environment_of(const Program& program) const {
  Environment changes = environment_for(program.configuration);
  changes.insert(program.environment.begin(), program.environment.end());
  changes["LD_LIBRARY_PATH"] = before_inherited(installed("dispatch"), "LD_LIBRARY_PATH");
  changes["OCLTST_WRAP"] = fmt::format("{}", fmt::join(program.configuration.wrappers, "\n"));
  changes["OCLTST_DIRECTORY"] = std::filesystem::current_path();
  changes["OCLTST_OUT"] = std::filesystem::current_path() / program.files_folder;
  changes[api::session::variable] = folder_.path();
  changes[api::session::alarm_variable] = alarm_name_;
  return changes;
}

void ProgramSession::read_notes(const std::function<void(const WrapperNote&)>& on_note) {
  std::ifstream file(folder_.path() / api::session::notes_file, std::ios::binary | std::ios::ate);
  if (!file) return;
  outcome_.made_calls = true;
  const std::streamoff size =
      file.tellg();  // Only what is there now, so that a flood cannot hold the runner.
  file.seekg(notes_read_);
  while (notes_read_ < size) {
    WrapperNote note;
    const int kind = file.get() - '0';
    const std::array fields = {&note.wrapper, &note.text, &note.code, &note.data, &note.source};
    for (std::string* field : fields) std::getline(file, *field, '\0');
    if (!file.good()) return;
    ++notes_read_;
    for (const std::string* field : fields) notes_read_ += std::ssize(*field) + 1;
    if (kind < 0 || kind > static_cast<int>(api::NoteKind::file)) continue;
    note.kind = static_cast<api::NoteKind>(kind);
    take_in(note);
    if (on_note && note.is_shown()) on_note(note);
  }
}

void ProgramSession::take_in(const WrapperNote& note) {
  if (note.source.empty()) {
    is_judged_ |= note.code == api::session::judging;
    if (note.code == api::session::end_due) ++ends_due_[note.data];
    if (note.code == api::session::end_seen && --ends_due_[note.data] == 0) ends_due_.erase(note.data);
    return;
  }
  outcome_.has_finding |= note.kind == api::NoteKind::finding;
  doubts_.add({note.code, note.source});
  if (outcome_.notes.size() < ProgramOutcome::most_notes) outcome_.notes.push_back(note);
}

void ProgramSession::explain_what_was_unwatched() {
  if (int error = 0; recv(alarm_.get(), &error, sizeof error, MSG_DONTWAIT) >= 0) {
    outcome_.made_calls = true;
    outcome_.unwatched.push_back(
        fmt::format("a process could not report to {}: {}", folder_.path().string(), std::strerror(error)));
  } else if (!ends_due_.empty()) {
    outcome_.unwatched.push_back(fmt::format(
        "process {} did not end by exit or by returning from main, so nothing looked at what it left",
        ends_due_.begin()->first));
  }
}

ProgramOutcome ProgramSession::finish(int status, std::optional<double> timed_out_after, pid_t process) {
  read_notes();
  explain_what_was_unwatched();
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
