// A trace file as it grows. Records go into shared mappings, so they outlive a process that is killed.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include <ocltst/trace/format/trace_format.hpp>

#include "clock.hpp"

namespace ocltst::trace {

class Mapping {
 public:
  Mapping() = default;
  // Empty on failure, with the cause in errno.
  Mapping(int descriptor, uint64_t offset, size_t size);
  Mapping(Mapping&& other) noexcept { *this = std::move(other); }
  Mapping& operator=(Mapping&& other) noexcept;
  ~Mapping();

  char* data() const { return pages_ + skipped_; }
  explicit operator bool() const { return pages_ != nullptr; }

 private:
  char* pages_ = nullptr;
  size_t size_ = 0;
  size_t skipped_ = 0;
};

enum class Readers { any, owner };

// For any thread. It holds no descriptor, which the program could see, close or reuse.
class File {
 public:
  using OnStop = std::function<void(const std::string& message)>;

  // Makes FOLDER/STEM.trace, or STEM-PID.trace if that exists. Throws std::system_error.
  File(const std::filesystem::path& folder, const std::string& stem, std::string_view name,
       const Clock& clock, OnStop on_stop, Readers readers = Readers::any);

  const std::filesystem::path& path() const { return path_; }
  const FileHeader& header() const { return *reinterpret_cast<FileHeader*>(header_.data()); }
  const Clock& clock() const { return clock_; }

  // Once the file could not grow, nothing more is written to it.
  bool has_stopped() const { return has_stopped_.load(std::memory_order_relaxed); }

  // An empty chunk with room for `size` bytes of records, from its header on; or nothing.
  Mapping add_records_chunk(uint32_t stream, size_t size);
  // Stores the pieces that the file does not have yet. It needs memory for one piece.
  Blob add_blob(std::string_view bytes);

  void measure_clock();
  // In nanoseconds since the trace began, by the latest measurement.
  uint64_t time_of(uint64_t tick) const;
  // Late calls may still be added.
  void mark_closed();

 private:
  FileHeader& changing_header() const { return *reinterpret_cast<FileHeader*>(header_.data()); }
  uint64_t add_piece(std::string_view bytes, std::pair<uint64_t, uint64_t> hash);
  uint64_t append(ChunkHeader chunk, std::string_view content, Mapping* mapping);

  std::filesystem::path path_;
  const Clock clock_;
  OnStop on_stop_;
  Mapping header_;
  std::atomic<bool> has_stopped_ = false;
  std::mutex mutex_;
  std::map<std::pair<uint64_t, uint64_t>, uint64_t> piece_offsets_;
};

}  // namespace ocltst::trace
