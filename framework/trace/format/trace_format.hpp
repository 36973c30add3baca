// The layout of a trace file, which docs/trace-format.md describes. Released files must stay readable: a
// version grows only by new kinds of chunk and record, which readers skip.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <ocltst/api/call.hpp>

namespace ocltst::trace {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::string_view file_magic = "OCLTRACE";
inline constexpr uint32_t format_version = 2;
inline constexpr std::string_view file_extension = ".trace";

enum class FileState : uint32_t {
  open,     // The process is running, or died.
  closed,   // The sub-test or the program ended.
  stopped,  // The file could not grow.
};

// Followed by the name of the sub-test or program, and then by chunks.
struct FileHeader {
  char magic[8];
  uint32_t version;
  uint32_t process;
  uint64_t start_tick;
  uint64_t start_time;  // In nanoseconds since 1970.
  uint32_t name_size;
  uint32_t check;  // Of the members above and the name.
  // These change as the file grows, each with one store.
  double nanoseconds_per_tick;
  uint64_t end;  // Of the last chunk.
  FileState state;
  uint32_t reserved;
};
static_assert(sizeof(FileHeader) == 64);

// In nanoseconds since the trace began.
inline uint64_t time_of(const FileHeader& header, uint64_t tick) {
  const double time = static_cast<double>(tick - header.start_tick) * header.nanoseconds_per_tick;
  return static_cast<uint64_t>(std::min(time, 1e18));
}

enum class ChunkKind : uint32_t {
  records = 1,  // Of one stream, which one thread writes at a time.
  piece = 2,    // Of a blob: the XXH3-128 of its bytes, then a zstd frame.
};

struct ChunkHeader {
  ChunkKind kind;
  uint32_t stream;
  uint32_t size;   // Of what follows the header.
  uint32_t check;  // Of the members above.
  uint64_t used;   // See used_word. Storing it is what adds a record to the trace.
};
static_assert(sizeof(ChunkHeader) == 24);

// A count of bytes beside its complement, so that damage shows.
constexpr uint64_t used_word(uint32_t bytes) { return uint64_t{~bytes} << 32 | bytes; }
// Chunks start at multiples of 8.
constexpr uint64_t padded(uint64_t size) { return (size + 7) / 8 * 8; }

inline constexpr size_t piece_size = size_t{1} << 20;
inline constexpr size_t max_record_size = size_t{64} << 20;
// Of what one argument points to. Attachments may be larger.
inline constexpr size_t max_argument_size = size_t{64} << 20;
inline constexpr size_t max_elements = 32768;

// The start of `bytes` as a struct or number, with zeros for what is missing.
template <typename Plain>
Plain load(std::string_view bytes) {
  Plain value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

template <typename Plain>
std::string_view bytes_of(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

enum class RecordKind : uint8_t {
  thread = 1,
  function,
  enter,
  enter_callback,
  leave,
  step,
  label,
  execution,
  attachment,
};

// The flags of a leave record.
inline constexpr uint64_t leave_has_status = 1;
inline constexpr uint64_t leave_awaits_execution = 2;

struct Record {
  uint32_t stream = 0;
  RecordKind kind{};
  uint64_t tick = 0;
  std::string_view payload;
};

// Names a call from a record that is written later, perhaps by another thread.
struct CallId {
  uint32_t stream = 0;
  uint64_t serial = 0;  // The number of calls that the stream had entered before.

  auto operator<=>(const CallId&) const = default;
};

// Bytes that are stored once, in compressed pieces of piece_size.
struct Blob {
  uint64_t size = 0;
  uint64_t hash = 0;             // Equal for equal bytes, in any file.
  std::vector<uint64_t> pieces;  // The offsets of their chunks.
};

// A command's profiling times, on the device's clock.
struct DeviceTimes {
  uint64_t queued = 0;
  uint64_t submitted = 0;
  uint64_t started = 0;
  uint64_t ended = 0;
};

// The position by which data names a call's result, such as the memory that a map gave.
inline constexpr size_t result_position = api::max_parameters;

constexpr uint64_t zigzag(uint64_t value) { return value << 1 ^ (0 - (value >> 63)); }
constexpr uint64_t unzigzag(uint64_t value) { return value >> 1 ^ (0 - (value & 1)); }

// The size in memory of one element of an array of `type`.
constexpr size_t element_size(api::Type type) {
  using enum api::Type;
  switch (type) {
    case bytes:
    case kernel_argument:
    case info:
    case host:
      return 1;
    case int32:
    case uint32:
    case boolean:
    case blocking:
    case status:
    case enumeration:
    case sync_point:
      return 4;
    case buffer_region:
      return 16;
    case image_desc:
      return 72;
    default:
      return 8;
  }
}

// Whether the argument is an array of addresses of strings or blocks, each of which is stored on its own.
inline bool is_array_of_blocks(const api::Parameter& parameter) {
  return parameter.element_sizes ||
         (parameter.type == api::Type::string && parameter.is_array() && !parameter.out);
}

inline bool is_struct(const api::Parameter& parameter) {
  return parameter.type == api::Type::structure || parameter.type == api::Type::structure_pointer;
}

// Of structs that point to structs.
inline constexpr size_t max_struct_depth = 8;

// Host memory is a program's data, which is no part of a trace.
inline bool has_stored_pointee(const api::Parameter& parameter) {
  using enum api::Type;
  switch (parameter.type) {
    case host:
      return false;
    case bytes:
    case kernel_argument:
    case info:
      return parameter.is_array();
    case properties:
    case string:
    case image_format:
    case image_desc:
    case buffer_region:
    case structure:
      return true;
    default:
      return parameter.is_indirect();
  }
}

// Whether data is stored for a member of a struct. A program may leave the address of no elements unset.
inline bool has_stored_member(const api::Call& members, size_t position) {
  return has_stored_pointee(members.function.parameters[position]) && members.arguments[position] != 0 &&
         members.length_of(position) != 0;
}

// How many elements of an array are stored at most.
inline size_t longest_stored(const api::Parameter& parameter) {
  using enum api::Type;
  const bool is_text_or_binary =
      parameter.type == string || parameter.type == bytes || parameter.type == info;
  return is_text_or_binary && !is_array_of_blocks(parameter) ? max_argument_size : max_elements;
}

}  // namespace ocltst::trace
