#include "input_file.hpp"

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include <cstring>

#include "bytes.hpp"

namespace ocltst::trace {

InputFile::InputFile(const std::filesystem::path& path) : path_(path) {
  std::error_code error;
  if (std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error))
    refuse("is not a regular file");
  file_.rdbuf()->pubsetbuf(nullptr, 0);  // What is read ahead may be out of date.
  file_.open(path, std::ios::binary);
  if (!file_) refuse(fmt::format("cannot be read: {}", std::strerror(errno)));

  const std::string start = read(0, sizeof header_);
  header_ = load<FileHeader>(start);
  size_ = std::filesystem::file_size(path);
  if (start.empty()) refuse("is empty");
  if (!file_magic.starts_with(start.substr(0, file_magic.size()))) refuse("is not a trace");
  if (start.size() == sizeof header_ && (header_.version == 0 || header_.version > format_version)) {
    refuse(fmt::format("has format version {}, and this ocltst reads up to version {}", header_.version,
                       format_version));
  }
  if (size_ < sizeof header_ + header_.name_size)
    refuse(fmt::format("is cut short at byte {}, within its header", size_));
  name_ = read(sizeof header_, std::min(header_.name_size, 1U << 16));
  const bool has_rate = header_.nanoseconds_per_tick > 1e-3 && header_.nanoseconds_per_tick < 1e3;
  if (header_.check != XXH32(name_.data(), name_.size(), XXH32(&header_, offsetof(FileHeader, check), 0)) ||
      !has_rate || header_.state > FileState::stopped) {
    refuse("is damaged in its header");
  }
}

void InputFile::refuse(std::string_view why) const {
  throw std::runtime_error(fmt::format("{} {}", path_.string(), why));
}

std::string InputFile::read(uint64_t offset, size_t size) {
  std::string bytes(size, '\0');
  file_.clear();
  file_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(file_.gcount());
  return bytes;
}

ChunkHeader InputFile::read_chunk_header(uint64_t offset) {
  const auto chunk = load<ChunkHeader>(read(offset, sizeof(ChunkHeader)));
  const auto used = static_cast<uint32_t>(chunk.used);
  if (chunk.check != XXH32(&chunk, offsetof(ChunkHeader, check), 0) || chunk.used != used_word(used) ||
      used > chunk.size) {
    throw Damage("a chunk fails its check");
  }
  return chunk;
}

std::string InputFile::read_piece(uint64_t offset, size_t size) {
  const ChunkHeader chunk = read_chunk_header(offset);
  const auto used = static_cast<uint32_t>(chunk.used);
  if (chunk.kind != ChunkKind::piece || used > 2 * piece_size) throw Damage("stored data is missing");
  const std::string content = read(offset + sizeof chunk, used);
  Bytes stored{content};
  const auto hash = load<XXH128_hash_t>(stored.take(sizeof(XXH128_hash_t)));
  std::string piece(size, '\0');
  if (ZSTD_decompress(piece.data(), size, stored.rest.data(), stored.rest.size()) != size ||
      XXH128_isEqual(hash, XXH3_128bits(piece.data(), size)) == 0) {
    throw Damage("stored data fails its check");
  }
  return piece;
}

void InputFile::read(const Blob& blob, const std::function<void(std::string_view)>& take) {
  uint64_t left = blob.size;
  for (const uint64_t offset : blob.pieces) {
    const size_t size = std::min<uint64_t>(left, piece_size);
    left -= size;
    try {
      take(read_piece(offset, size));
    } catch (const Damage& damage) {
      note_damage(offset, damage.what());
      throw;
    }
  }
}

void InputFile::note_damage(uint64_t offset, std::string_view what) {
  if (offset >= damage_offset_) return;
  damage_offset_ = offset;
  damage_ = what;
}

std::optional<std::string> InputFile::problem() const {
  if (size_ < header_.end) return fmt::format("is cut short at byte {}, of {}", size_, header_.end);
  if (!damage_.empty()) return fmt::format("is damaged at byte {}, where {}", damage_offset_, damage_);
  return std::nullopt;
}

}  // namespace ocltst::trace
