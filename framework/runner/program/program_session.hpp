#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <span>

#include <ocltst/process/environment.hpp>
#include <ocltst/process/temporary_folder.hpp>
#include <ocltst/protocol/posix.hpp>
#include <ocltst/runner/run/wrapper_doubts.hpp>

#include "program.hpp"

namespace ocltst::runner {

// The runner's side of the folder through which one program's processes report. See api/session.hpp.
class ProgramSession {
 public:
  ProgramSession();

  Environment environment_of(const Program& program) const;

  // Takes in the notes that were made since the last call.
  void read_notes(const std::function<void(const WrapperNote&)>& on_note = nullptr);

  // Whether a wrapper that may make findings has started.
  bool is_judged() const { return is_judged_; }

  // `status` is from waitpid. `process` is the program's first, or 0 to take any that was in a call for it.
  ProgramOutcome finish(int status, std::optional<double> timed_out_after, pid_t process);

 private:
  void take_in(const WrapperNote& note);
  void explain_what_was_unwatched();

  TemporaryFolder folder_;
  protocol::Descriptor alarm_;
  std::string alarm_name_;
  bool is_judged_ = false;
  std::map<std::string, int> ends_due_;  // By process id, which outlasts an exec.
  WrapperDoubts doubts_;
  std::streamoff notes_read_ = 0;
  double started_;
  ProgramOutcome outcome_;
};

}  // namespace ocltst::runner
