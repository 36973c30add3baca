#pragma once

#include <sys/types.h>

#include <ocltst/process/environment.hpp>
#include <ocltst/process/session_folder.hpp>
#include <ocltst/runner/run/wrapper_doubts.hpp>

#include "program.hpp"

namespace ocltst::runner {

// Gathers what one program's processes report into its outcome.
class ProgramSession {
 public:
  ProgramSession();

  Environment environment_of(const Program& program) const;

  // Takes in the notes that were made since the last call.
  void read_notes(const std::function<void(const WrapperNote&)>& on_note = nullptr);

  // Whether a wrapper that may make findings has started.
  bool is_judged() const { return folder_.is_judged(); }

  // `status` is from waitpid. `process` is the program's first, or 0 to take any that was in a call for it.
  ProgramOutcome finish(int status, std::optional<double> timed_out_after, pid_t process);

 private:
  SessionFolder folder_;
  WrapperDoubts doubts_;
  double started_;
  ProgramOutcome outcome_;
};

}  // namespace ocltst::runner
