#include "session_folder.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cstring>
#include <fstream>

#include <ocltst/host/session.hpp>

namespace ocltst::runner {

SessionFolder::SessionFolder(const std::filesystem::path& parent)
    : folder_(parent),
      alarm_(protocol::checked(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0), "cannot make a socket")) {
  // Given no name, the kernel picks an abstract one.
  sockaddr_un address{AF_UNIX, {}};
  socklen_t size = sizeof address - 1;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  protocol::checked(bind(alarm_.get(), generic, sizeof address.sun_family), "cannot name a socket");
  protocol::checked(getsockname(alarm_.get(), generic, &size), "cannot name a socket");
  alarm_name_ = address.sun_path + 1;
}

Environment SessionFolder::environment(const std::string& dispatch, const std::vector<std::string>& wrappers,
                                       const std::string& files_folder) const {
  return {{"LD_LIBRARY_PATH", before_inherited(dispatch, "LD_LIBRARY_PATH")},
          {"OCLTST_WRAP", fmt::format("{}", fmt::join(wrappers, "\n"))},
          {"OCLTST_DIRECTORY", std::filesystem::current_path()},
          {"OCLTST_OUT", std::filesystem::current_path() / files_folder},
          {api::session::variable, path()},
          {api::session::alarm_variable, alarm_name_},
          {api::session::id_variable, ""},
          {api::session::recorder_variable, ""}};
}

void SessionFolder::read_notes(const std::function<void(const api::Note&)>& on_note) {
  std::ifstream file(path() / api::session::notes_file, std::ios::binary | std::ios::ate);
  if (!file) return;
  made_calls_ = true;
  // Only what is there now, so that a flood cannot hold the reader.
  const std::streamoff size = file.tellg();
  file.seekg(notes_read_);
  while (notes_read_ < size) {
    api::Note note;
    const int kind = file.get() - '0';
    const std::array fields = {&note.wrapper, &note.text, &note.code, &note.data, &note.source};
    for (std::string* field : fields) std::getline(file, *field, '\0');
    if (!file.good()) return;
    ++notes_read_;
    for (const std::string* field : fields) notes_read_ += std::ssize(*field) + 1;
    if (kind < 0 || kind > static_cast<int>(api::NoteKind::file)) continue;
    note.kind = static_cast<api::NoteKind>(kind);
    note.source.empty() ? follow_process(note) : on_note(note);
  }
}

void SessionFolder::follow_process(const api::Note& note) {
  is_judged_ |= note.code == api::session::judging;
  if (note.code == api::session::end_due) ++ends_due_[note.data];
  if (note.code == api::session::end_seen && --ends_due_[note.data] == 0) ends_due_.erase(note.data);
}

std::optional<std::string> SessionFolder::why_unwatched() {
  if (int error = 0; recv(alarm_.get(), &error, sizeof error, MSG_DONTWAIT) >= 0) {
    made_calls_ = true;
    return fmt::format("a process could not report to {}: {}", path().string(), std::strerror(error));
  }
  if (ends_due_.empty()) return std::nullopt;
  return fmt::format(
      "process {} did not end by exit or by returning from main, so nothing looked at what it left",
      ends_due_.begin()->first);
}

}  // namespace ocltst::runner
