#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <optional>
#include <system_error>

#include <ocltst/results/output_file.hpp>
#include <ocltst/trace/format/trace_format.hpp>

namespace ocltst::results {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_cannot_write(const fs::path& path, int error) {
  throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

// /dev/stdout and /dev/fd/N lead here. Opening one again would lose its position, and fails for a socket.
std::optional<int> descriptor_named_by(const fs::path& path) {
  std::error_code ignored;
  if (!fs::equivalent(path.parent_path(), "/proc/self/fd", ignored)) return std::nullopt;
  const std::string name = path.filename();
  int number = -1;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number;
}

// Also follows a link to a file that is yet to be made.
fs::path behind_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path target = fs::absolute(path);
  std::error_code ignored;
  for (int links = 0; is_symlink(target, ignored) && !descriptor_named_by(target); ++links) {
    if (links == most_links) throw_cannot_write(path, ELOOP);
    target = target.parent_path() / read_symlink(target);
  }
  return target;
}

// What a run recorded cannot be made again. A journal is known by its name too, since it may be yet to come.
void refuse_records(const fs::path& path, const fs::path& target) {
  std::array<char, 16> bytes{};
  std::error_code ignored;
  if (is_regular_file(target, ignored)) std::ifstream(target).read(bytes.data(), bytes.size());
  const std::string_view start(bytes.data(), bytes.size());
  const auto refuse = [&](const std::string& kind) {
    throw std::runtime_error("cannot write " + path.string() + ": " + kind + " is never overwritten");
  };
  if (target.filename() == "results.jsonl" || start.starts_with(R"({"type":"run")")) refuse("a journal");
  if (start.starts_with(trace::file_magic)) refuse("a capture or trace");
}

bool is_replaceable(const fs::path& target) {
  std::error_code ignored;
  return !descriptor_named_by(target) && !is_other(target, ignored);
}

fs::path checked_target(const fs::path& path) {
  if (path.empty()) throw std::runtime_error("cannot write a file with an empty name");
  fs::path target = behind_links(path);
  refuse_records(path, target);
  std::error_code ignored;
  if (is_directory(target, ignored)) throw_cannot_write(path, EISDIR);
  if (const auto descriptor = descriptor_named_by(target)) {
    const int flags = fcntl(*descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) throw_cannot_write(path, EBADF);
  } else if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) {
    throw_cannot_write(path, errno);
  }
  if (is_replaceable(target) && access(target.parent_path().c_str(), W_OK) != 0)
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + path.string() + " in its folder");
  return target;
}

// Returns the descriptor, or -1 with errno set. Nobody can read the draft who could not read the target.
int create_draft(const fs::path& target, fs::path& draft) {
  struct stat old{};
  const bool replaces = stat(target.c_str(), &old) == 0;
  for (int attempt = 0;; ++attempt) {
    draft = target.parent_path() / (".ocltst-" + std::to_string(getpid()) + "-" + std::to_string(attempt));
    const int descriptor =
        open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (descriptor < 0 && errno == EEXIST) continue;
    if (descriptor < 0 || !replaces) return descriptor;
    // Only root can keep another user's ownership.
    const bool has_group =
        fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, -1, old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (has_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
    return descriptor;
  }
}

}  // namespace

void check_output(const fs::path& path) { checked_target(path); }

OutputFile::OutputFile(fs::path path, Mode mode) : path_(std::move(path)), target_(checked_target(path_)) {
  if (const auto descriptor = descriptor_named_by(target_)) {
    descriptor_ = fcntl(*descriptor, F_DUPFD_CLOEXEC, 0);
  } else if (mode == Mode::replace && is_replaceable(target_)) {
    descriptor_ = create_draft(target_, draft_);
  } else {
    descriptor_ = open(target_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) throw_cannot_write(path_, errno);
  setp(buffer_.data(), buffer_.data() + buffer_.size());
}

OutputFile::~OutputFile() {
  close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::commit() {
  // Some file systems find the disk full only when they are made to write.
  if (sync() == 0 && !draft_.empty()) {
    if (fdatasync(descriptor_) == 0 && std::rename(draft_.c_str(), target_.c_str()) == 0) {
      draft_.clear();
    } else {
      error_ = errno;
    }
  }
  if (error_ != 0) throw_cannot_write(path_, error_);
}

int OutputFile::sync() {
  for (const char* next = pbase(); error_ == 0 && next < pptr();) {
    const ssize_t written = write(descriptor_, next, pptr() - next);
    if (written >= 0) {
      next += written;
    } else if (errno != EINTR) {
      error_ = errno;
    }
  }
  setp(pbase(), epptr());
  return error_ == 0 ? 0 : -1;
}

int OutputFile::overflow(int character) {
  if (sync() != 0) return traits_type::eof();
  return character == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(character));
}

void write_output(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.stream() << bytes;
  file.commit();
}

}  // namespace ocltst::results
