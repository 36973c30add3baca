#include "file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include <cstring>
#include <system_error>
#include <utility>

namespace ocltst::trace {
namespace {

struct OpenFile {
  int descriptor;
  ~OpenFile() {
    if (descriptor >= 0) close(descriptor);
  }
};

// Past the process's limit a write would raise SIGXFSZ, and end the program.
bool write_at(int descriptor, uint64_t offset, std::string_view bytes) {
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && offset + bytes.size() > limit.rlim_cur) {
    errno = EFBIG;
    return false;
  }
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(pwrite(descriptor, bytes.data(), bytes.size(), offset));
    if (written < 0) return false;
    bytes.remove_prefix(written);
    offset += written;
  }
  return true;
}

// Really written, since a store to a mapped hole of a full disk raises SIGBUS.
bool write_zeros(int descriptor, uint64_t offset, uint64_t end) {
  static char zeros[size_t{1} << 20];
  for (; offset < end; offset += sizeof zeros) {
    if (!write_at(descriptor, offset, {zeros, std::min<size_t>(sizeof zeros, end - offset)})) return false;
  }
  return true;
}

int create_new(const std::filesystem::path& folder, const std::string& stem, mode_t mode,
               std::filesystem::path& path) {
  for (int attempt = 0;; ++attempt) {
    std::string name = stem;
    if (attempt > 0) name.append("-").append(std::to_string(getpid()));
    if (attempt > 1) name.append("-").append(std::to_string(attempt));
    path = std::filesystem::absolute(folder / name.append(file_extension)).lexically_normal();
    const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

}  // namespace

Mapping::Mapping(int descriptor, uint64_t offset, size_t size) {
  const size_t skipped = offset % getpagesize();
  void* pages =
      mmap(nullptr, skipped + size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, offset - skipped);
  if (pages == MAP_FAILED) return;
  pages_ = static_cast<char*>(pages);
  size_ = skipped + size;
  skipped_ = skipped;
}

Mapping& Mapping::operator=(Mapping&& other) noexcept {
  std::swap(pages_, other.pages_);
  std::swap(size_, other.size_);
  std::swap(skipped_, other.skipped_);
  return *this;
}

Mapping::~Mapping() {
  if (pages_) munmap(pages_, size_);
}

File::File(const std::filesystem::path& folder, const std::string& stem, std::string_view name,
           const Clock& clock, OnStop on_stop, Readers readers)
    : clock_(clock), on_stop_(std::move(on_stop)) {
  std::error_code reported_below;
  std::filesystem::create_directories(folder, reported_below);
  const OpenFile file{create_new(folder, stem, readers == Readers::owner ? 0600 : 0666, path_)};
  if (file.descriptor < 0)
    throw std::system_error(errno, std::generic_category(), "cannot make " + path_.string());

  FileHeader first{.version = format_version,
                   .process = static_cast<uint32_t>(getpid()),
                   .start_tick = clock_.tick(),
                   .start_time = nanoseconds_of(CLOCK_REALTIME),
                   .name_size = static_cast<uint32_t>(name.size()),
                   .nanoseconds_per_tick = clock_.nanoseconds_per_tick(),
                   .end = padded(sizeof first + name.size())};
  file_magic.copy(first.magic, sizeof first.magic);
  first.check = XXH32(name.data(), name.size(), XXH32(&first, offsetof(FileHeader, check), 0));
  std::string start = std::string(bytes_of(first)).append(name);
  start.resize(first.end);
  if (write_at(file.descriptor, 0, start)) header_ = Mapping(file.descriptor, 0, sizeof first);
  if (header_) return;
  const int cause = errno;
  unlink(path_.c_str());
  throw std::system_error(cause, std::generic_category(), "cannot write " + path_.string());
}

// Returns the chunk's offset, or 0. The caller holds the mutex.
uint64_t File::append(ChunkHeader chunk, std::string_view content, Mapping* mapping) {
  if (has_stopped()) return 0;
  chunk.check = XXH32(&chunk, offsetof(ChunkHeader, check), 0);
  const uint64_t offset = header().end;
  const uint64_t end = offset + sizeof chunk + chunk.size;
  const OpenFile file{open(path_.c_str(), O_RDWR | O_CLOEXEC)};
  const int descriptor = file.descriptor;
  bool is_written = descriptor >= 0 &&
                    write_zeros(descriptor, offset + (mapping ? 0 : sizeof chunk + content.size()), end) &&
                    write_at(descriptor, offset, bytes_of(chunk)) &&
                    write_at(descriptor, offset + sizeof chunk, content);
  if (is_written && mapping) {
    *mapping = Mapping(descriptor, offset, end - offset);
    is_written = static_cast<bool>(*mapping);
  }
  if (is_written) {
    std::atomic_ref(changing_header().end).store(end, std::memory_order_release);
    return offset;
  }
  const std::string cause = std::generic_category().message(errno);
  has_stopped_ = true;
  changing_header().state = FileState::stopped;
  on_stop_("the trace stops here: cannot write " + path_.string() + ": " + cause);
  return 0;
}

Mapping File::add_records_chunk(uint32_t stream, size_t size) {
  const std::lock_guard lock(mutex_);
  Mapping mapping;
  append({ChunkKind::records, stream, static_cast<uint32_t>(padded(size)), 0, used_word(0)}, "", &mapping);
  return mapping;
}

uint64_t File::add_piece(std::string_view bytes, std::pair<uint64_t, uint64_t> hash) {
  std::unique_lock lock(mutex_);
  if (const auto known = piece_offsets_.find(hash); known != piece_offsets_.end()) return known->second;
  lock.unlock();
  std::string content = std::string(bytes_of(hash.first)).append(bytes_of(hash.second));
  content.resize(sizeof hash + ZSTD_compressBound(bytes.size()));
  const size_t size =
      ZSTD_compress(&content[sizeof hash], content.size() - sizeof hash, bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size)) return 0;  // Out of memory. The reader reports the piece as lost.
  content.resize(sizeof hash + size);
  const auto used = static_cast<uint32_t>(content.size());
  lock.lock();
  const auto [entry, is_new] = piece_offsets_.try_emplace(hash);
  if (is_new) {
    entry->second = append({ChunkKind::piece, 0, static_cast<uint32_t>(padded(used)), 0, used_word(used)},
                           content, nullptr);
  }
  return entry->second;
}

Blob File::add_blob(std::string_view bytes) {
  Blob blob{.size = bytes.size()};
  for (size_t at = 0; at < bytes.size() && !has_stopped(); at += piece_size) {
    const std::string_view piece = bytes.substr(at, piece_size);
    const XXH128_hash_t hash = XXH3_128bits(piece.data(), piece.size());
    blob.hash = XXH3_64bits_withSeed(&hash, sizeof hash, blob.hash);
    blob.pieces.push_back(add_piece(piece, {hash.low64, hash.high64}));
  }
  return blob;
}

void File::measure_clock() {
  std::atomic_ref(changing_header().nanoseconds_per_tick).store(clock_.nanoseconds_per_tick());
}

uint64_t File::time_of(uint64_t tick) const {
  const double rate = std::atomic_ref(changing_header().nanoseconds_per_tick).load();
  return trace::time_of({.start_tick = header().start_tick, .nanoseconds_per_tick = rate}, tick);
}

void File::mark_closed() {
  const std::lock_guard lock(mutex_);
  measure_clock();
  if (!has_stopped()) changing_header().state = FileState::closed;
}

}  // namespace ocltst::trace
