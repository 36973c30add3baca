// Runs unmodified programs under wrappers, with the processes that they start.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <ocltst/host/dispatch_control.hpp>
#include <ocltst/process/environment.hpp>
#include <ocltst/protocol/messages.hpp>

namespace ocltst::runner {

struct Program {
  std::vector<std::string> command;
  protocol::Configure configuration;  // Its wrappers, driver, build_options and cold.
  std::string files_folder;           // For the wrappers' files. It need not exist.
  Environment environment;
};

using WrapperNote = api::Note;

struct ProgramOutcome {
  static constexpr size_t most_notes = 10000;

  std::optional<int> exit_code;  // If it exited.
  int signal = 0;                // If one ended it, other than for a time-out.
  bool timed_out = false;
  // Empty after an exit outside any CL call. Else such as "crashed with SIGSEGV in clFinish; calls before:
  // ...".
  std::string death;
  bool died_in_call = false;
  // A line for each of its other processes that ended, or was still running, inside a CL call.
  std::vector<std::string> other_deaths;

  bool made_calls = false;
  bool has_finding = false;
  std::vector<WrapperNote> notes;  // The first `most_notes`, of all its processes.
  // Why having no finding proves nothing: what kept the wrappers from seeing all of it, and what they said.
  std::vector<std::string> unwatched;
  std::vector<std::string> doubts;

  std::string output;  // Both streams, if they were captured. The middle of a long one is left out.
  double seconds = 0;
};

// Throws a message for the user if the program is not there, or a wrapper, a setting or the driver is bad.
void check_program(const Program& program);

// The program gets the runner's streams, terminal and signals. `on_note` hears of each note as it is made.
ProgramOutcome run_in_foreground(const Program& program,
                                 const std::function<void(const WrapperNote&)>& on_note);

struct ProgramRules {
  uint32_t side_by_side = 1;
  double timeout_seconds = 60;
};

// Runs programs with no input and captured output. `next` is asked whenever there is room for one, also after
// it has given none, and this returns when it gives none while none is running. `finished` is told how many
// were given before this one. No process is left when this returns or throws, as it does for Interrupted.
void run_programs(const ProgramRules& rules, const std::function<std::optional<Program>()>& next,
                  const std::function<void(size_t index, ProgramOutcome outcome)>& finished);

}  // namespace ocltst::runner
