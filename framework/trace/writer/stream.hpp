// The records of one thread at a time. Writing one takes no lock and, within a chunk, no system call.
#pragma once

#include <cstring>
#include <memory>
#include <optional>

#include <ocltst/api/call.hpp>

#include "file.hpp"
#include "readable.hpp"

namespace ocltst::trace {

// Gets each record once it is in the file, on the thread that wrote it.
using Observer = std::function<void(const Record&)>;

class Stream {
 public:
  Stream(std::shared_ptr<File> file, uint32_t number, Observer observer);

  const std::shared_ptr<File>& file() const { return file_; }

  // Says that the calling thread writes what follows.
  void write_thread();
  void write_step(std::string_view name);
  // Gives a kernel the name that the call which made it does not show.
  void write_label(api::Word kernel, std::string_view name);
  // Once for each call that left awaiting it. Without times, `status` is the last that the command had.
  void write_execution(CallId call, int32_t status, const std::optional<DeviceTimes>& times);
  // Bytes of any size that belong to an argument, or to result_position, during the call or at any time
  // after it. What `role` means is between the writer and its reader.
  void write_attachment(CallId call, size_t position, uint32_t role, std::string_view bytes);

 private:
  friend class RecordedCall;
  friend class Recording;
  friend class StructWriter;

  // What a stream works out about a function when it first meets it.
  struct Known {
    uint64_t number = 0;
    std::vector<uint8_t> inputs;   // The positions of the arguments that point to something to store.
    std::vector<uint8_t> outputs;  // The same, for after the call.
    std::array<api::Word, api::max_parameters> last_arguments{};
  };

  // A record is built in a buffer, through a cursor that the compiler can keep in a register.
  char* begin(RecordKind kind);
  // Returns the cursor, with room for `size` bytes and for all the numbers that a record can have.
  char* reserve(char* at, size_t size) {
    const size_t used = at - buffer_.data();
    if (used + size + room_for_numbers > buffer_.size()) buffer_.resize(2 * (used + size + room_for_numbers));
    return buffer_.data() + used;
  }
  static char* put(char* at, uint64_t number) {
    for (; number >= 0x80; number >>= 7) *at++ = static_cast<char>(number | 0x80);
    *at++ = static_cast<char>(number);
    return at;
  }
  char* put_text(char* at, std::string_view text);
  char* put_data(char* at, size_t position, std::string_view bytes, bool is_text);
  char* put_blob(char* at, std::string_view bytes);
  void commit(const char* end);
  bool start_chunk(size_t needed);

  static constexpr size_t room_for_numbers = 256;

  std::shared_ptr<File> file_;
  Clock clock_;
  uint32_t number_;
  Observer observer_;
  std::vector<char> buffer_;
  size_t payload_offset_ = 0;
  Mapping chunk_;
  size_t chunk_size_ = 0;
  size_t chunk_used_ = 0;
  uint64_t tick_;
  uint64_t measure_clock_at_ = 0;
  uint64_t record_count_ = 0;
  uint64_t call_count_ = 0;
  uint64_t known_count_ = 0;
  size_t depth_ = 0;
  std::vector<std::unique_ptr<Known>> known_;  // By the function's id.
  ReadableMemory memory_;
};

}  // namespace ocltst::trace
