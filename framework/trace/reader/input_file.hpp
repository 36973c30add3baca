#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <string>

#include <ocltst/trace/format/trace_format.hpp>

namespace ocltst::trace {

// A trace file's header, chunks and blobs. It may still be growing.
class InputFile {
 public:
  // Throws std::runtime_error, for the user, unless the file starts as a trace that this release can read.
  explicit InputFile(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  const FileHeader& header() const { return header_; }
  // Of the sub-test or program.
  const std::string& name() const { return name_; }

  // Fewer at the end of the file.
  std::string read(uint64_t offset, size_t size);
  // Throws Damage unless a sound chunk starts there.
  ChunkHeader read_chunk_header(uint64_t offset);
  // Hands over a blob a piece at a time. Throws Damage.
  void read(const Blob& blob, const std::function<void(std::string_view)>& take);

  // Keeps the problem that is nearest the start of the file.
  void note_damage(uint64_t offset, std::string_view what);
  // Such as "is cut short at byte 4000, of 9216"; nothing while all that was read is whole.
  std::optional<std::string> problem() const;
  // Throws std::runtime_error with the file's path, and then `why`.
  [[noreturn]] void refuse(std::string_view why) const;

 private:
  std::string read_piece(uint64_t offset, size_t size);

  std::filesystem::path path_;
  std::ifstream file_;
  FileHeader header_{};
  std::string name_;
  uint64_t size_ = 0;
  uint64_t damage_offset_ = UINT64_MAX;
  std::string damage_;
};

}  // namespace ocltst::trace
