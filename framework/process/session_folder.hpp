// The reading side of the folder through which one program's processes report. See host/session.hpp.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>

#include <ocltst/host/dispatch_control.hpp>
#include <ocltst/protocol/posix.hpp>

#include "environment.hpp"
#include "temporary_folder.hpp"

namespace ocltst::runner {

class SessionFolder {
 public:
  explicit SessionFolder(const std::filesystem::path& parent = temporary_root());

  const std::filesystem::path& path() const { return folder_.path(); }

  // Leads a program's calls through the dispatch library in the folder `dispatch`, and through `wrappers`.
  Environment environment(const std::string& dispatch, const std::vector<std::string>& wrappers,
                          const std::string& files_folder) const;

  // Gives the wrappers' notes that were made since the last call.
  void read_notes(const std::function<void(const api::Note&)>& on_note);

  // Once the program has ended and its notes are read: what kept the wrappers from seeing all of it.
  std::optional<std::string> why_unwatched();

  bool made_calls() const { return made_calls_; }
  // Whether a wrapper that may make findings has started.
  bool is_judged() const { return is_judged_; }

 private:
  void follow_process(const api::Note& note);

  TemporaryFolder folder_;
  protocol::Descriptor alarm_;
  std::string alarm_name_;
  bool made_calls_ = false;
  bool is_judged_ = false;
  std::map<std::string, int> ends_due_;  // By process id, which outlasts an exec.
  std::streamoff notes_read_ = 0;
};

// What to say unless `made_calls`.
inline constexpr std::string_view no_call_seen =
    "saw no OpenCL call. Either the program made none, or it clears its environment, or it has a loader of "
    "its own: linked in, opened by its path, or found through DT_RPATH";

}  // namespace ocltst::runner
