// What a worker lends the adapter for test programs, beyond the module interface. Both come from one build.
//
// While a program runs, the worker stands for it: the program's calls go into the worker's flight recorder,
// its crashes into the worker's Progress, and when it dies the worker ends too.
#pragma once

#include <functional>
#include <string>

#include <ocltst/protocol/messages.hpp>
#include <ocltst/protocol/progress.hpp>

namespace ocltst::api {
struct Note;
}

namespace ocltst::protocol {

// A folder that the worker may make, and that the runner removes after it.
inline constexpr const char* scratch_variable = "OCLTST_SCRATCH";
// For a program: a path to the worker's Progress.
inline constexpr const char* progress_variable = "OCLTST_PROGRESS";

// Of a failure whose message ends "expected CODE, got CODE", and after which the program only tidied up.
inline constexpr const char* stopped_at_call_code = "stopped-at-call";

struct ProgramHost {
  std::string private_folder;  // Of the installation.
  const Configure* configuration = nullptr;
  const RunBatch* batch = nullptr;  // Null in a worker that only lists.
  Progress* progress = nullptr;
  int progress_fd = -1;
  int recorder_fd = -1;
  std::function<void(const api::Note&)> pass_on;
};

// The adapter exports a function of this name and type, which is called before it is opened.
inline constexpr const char* take_program_host_symbol = "ocltst_take_program_host";
using TakeProgramHost = void(const ProgramHost& host);

}  // namespace ocltst::protocol
