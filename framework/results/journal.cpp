#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <limits>
#include <system_error>

#include <ocltst/results/journal.hpp>
#include <ocltst/results/run_folder.hpp>

namespace ocltst::results {
namespace {

// A runner that died before its first line was whole has left nothing to keep.
bool has_whole_line(const std::filesystem::path& file) {
  return std::ifstream(file).ignore(std::numeric_limits<std::streamsize>::max(), '\n').good();
}

}  // namespace

JournalWriter::JournalWriter(const std::filesystem::path& run_folder, Open purpose)
    : path_(run_folder / journal_name), file_(std::fopen(path_.c_str(), "ae")) {
  if (!file_) throw_write_error();
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  // Some cluster file systems have no locks, which is no reason not to run.
  if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw std::runtime_error(fmt::format("another ocltst is writing to {}", run_folder.string()));
  if (purpose == Open::to_resume || !std::filesystem::is_regular_file(path_)) return;
  if (has_whole_line(path_)) {
    throw std::runtime_error(
        fmt::format("{} already holds a run, which is never overwritten; give --out a new folder, or finish "
                    "that run with --resume",
                    run_folder.string()));
  }
  keep_first(0);
}

void JournalWriter::add_line(std::string line) {
  line += '\n';
  // Nothing may follow a cut line, or it would no longer be the last.
  if (error_ != 0 || std::fwrite(line.data(), line.size(), 1, file_.get()) != 1) throw_write_error();
}

void JournalWriter::keep_first(uint64_t bytes) {
  if (ftruncate(fileno(file_.get()), static_cast<off_t>(bytes)) != 0) throw_write_error();
}

void JournalWriter::sync() {
  if (fdatasync(fileno(file_.get())) != 0) throw_write_error();
}

void JournalWriter::throw_write_error() {
  if (error_ == 0) error_ = errno;
  throw std::system_error(error_, std::generic_category(), "cannot write " + path_.string());
}

}  // namespace ocltst::results
