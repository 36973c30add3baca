#include "session.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include <ocltst/api/layer.hpp>
#include <ocltst/api/recorder.hpp>
#include <ocltst/api/session.hpp>

namespace ocltst::dispatch {
namespace {

const std::string* session_folder;  // Never destroyed: wrappers report while the program exits.

std::string recorder_path() {
  return *session_folder + std::to_string(getpid()) + api::session::recorder_extension;
}

// The file is not kept open, since a program may close descriptors that it does not know.
bool append_to_notes(std::string_view bytes) {
  if (!session_folder) return false;
  const std::string path = *session_folder + api::session::notes_file;
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return false;
  const bool is_written = write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
  close(file);
  return is_written;
}

}  // namespace

int join_session() {
  const char* folder = std::getenv(api::session::variable);
  if (folder) session_folder = new std::string(std::string(folder) + "/");
  if (!append_to_notes("")) return -1;
  const int file = open(recorder_path().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  // A sparse file on a full disk would end the program with SIGBUS.
  if (file < 0 || posix_fallocate(file, 0, api::recorder_size) == 0) return file;
  close(file);
  return -1;
}

void leave_session() {
  if (session_folder) unlink(recorder_path().c_str());
}

void send_note(api::NoteKind kind, std::string_view wrapper, std::string_view text) {
  std::string clean(text);
  std::ranges::replace(clean, '\0', ' ');
  const std::string note = std::to_string(static_cast<int>(kind)).append(wrapper) + '\0' + clean + '\0';
  if (!append_to_notes(note)) api::standalone::print_note(kind, wrapper, text);
}

}  // namespace ocltst::dispatch
