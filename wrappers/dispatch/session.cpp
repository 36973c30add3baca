#include "session.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>

#include <ocltst/api/layer.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/host/recorder.hpp>
#include <ocltst/host/session.hpp>

namespace ocltst::dispatch {
namespace {

const std::string* session_folder;  // Never destroyed: wrappers report while the program exits.

sockaddr_un alarm_address{AF_UNIX, {}};
socklen_t alarm_address_size;

std::string recorder_path() {
  return *session_folder + std::to_string(getpid()) + api::session::recorder_extension;
}

void raise_alarm(int error) {
  const int sender = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (sender < 0) return;
  sendto(sender, &error, sizeof error, MSG_DONTWAIT | MSG_NOSIGNAL,
         reinterpret_cast<const sockaddr*>(&alarm_address), alarm_address_size);
  close(sender);
}

// The file is not kept open, since a program may close descriptors that it does not know.
bool append_to_notes(std::string_view bytes) {
  if (!session_folder) return false;
  const std::string path = *session_folder + api::session::notes_file;
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const ssize_t written = file < 0 ? -1 : TEMP_FAILURE_RETRY(write(file, bytes.data(), bytes.size()));
  const int error = written < 0 ? errno : ENOSPC;
  if (file >= 0) close(file);
  if (written != std::ssize(bytes)) raise_alarm(error);
  return written == std::ssize(bytes);
}

}  // namespace

int join_session() {
  const char* folder = std::getenv(api::session::variable);
  if (folder) session_folder = new std::string(std::string(folder) + "/");
  const std::string_view alarm = base::variable_or(api::session::alarm_variable, "");
  alarm_address_size = offsetof(sockaddr_un, sun_path) + 1 +
                       alarm.copy(alarm_address.sun_path + 1, sizeof alarm_address.sun_path - 1);
  if (!append_to_notes("")) return -1;
  if (const char* shared = std::getenv(api::session::recorder_variable))
    return open(shared, O_RDWR | O_CLOEXEC);
  const int file = open(recorder_path().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  // A sparse file on a full disk would end the program with SIGBUS.
  if (file < 0 || posix_fallocate(file, 0, api::recorder_size) == 0) return file;
  close(file);
  return -1;
}

void leave_session() {
  if (session_folder) unlink(recorder_path().c_str());
}

void send_note(const api::Note& note) {
  std::string bytes = std::to_string(static_cast<int>(note.kind));
  for (std::string field : {note.wrapper, note.text, note.code, note.data, note.source}) {
    std::ranges::replace(field, '\0', ' ');
    bytes.append(field).push_back('\0');
  }
  if (!append_to_notes(bytes) && note.is_shown())
    api::standalone::print_note(note.kind, note.wrapper, note.text);
}

void tell_session(const char* code) {
  send_note({api::NoteKind::record, "", "", code, std::to_string(getpid())});
}

}  // namespace ocltst::dispatch
