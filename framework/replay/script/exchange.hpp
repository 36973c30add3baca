// The file through which ocltst asks its player for a replay, and learns how it went. The player writes into
// a mapping of it, so a crash or a kill loses nothing. Both come from one build.
#pragma once

#include <cstdint>
#include <optional>

#include <ocltst/trace/format/capture_format.hpp>

namespace ocltst::replay {

inline constexpr uint64_t most_bytes_in_c = uint64_t{64} << 20;
inline constexpr char new_memory_poison = '\x6b';

// Lets floating-point data differ by `error` times the recorded value, or by `error` where that is below 1.
struct Tolerance {
  double error = 0;
  uint8_t assumed_width = 0;  // Of the floats that the user takes data of no known type for, if any.
};

enum class Judged : uint8_t {
  nothing,  // The driver may differ in any way, and gets a moment for callbacks that the capture lacks.
  results,  // Error codes and callbacks.
  all,
};

// From the plainest on.
enum class Threading : uint8_t {
  one,
  ordered,  // Each of the program's has its own, and a step begins when the one before it has ended.
  free,     // The same threads, with only the order that the outcome depends on.
};

// One step that is judged whatever else is, and by what a sub-test's failing check wanted of it, if any did.
struct Demand {
  uint32_t step = UINT32_MAX;
  uint64_t offset = 0;  // Of the wanted value, in the step's data.
  capture::Failure wanted;
};

struct Request {
  uint32_t platform = 0;
  uint32_t device = 0;
  uint64_t device_key = 0;
  Judged judged = Judged::all;
  Tolerance tolerance;
  bool poisons_memory = false;  // New memory gets contents, which no outcome may depend on.
  bool clears_memory = false;   // It gets zeros, as it did under capture.
  Demand demand;
  bool judges_outputs = false;  // Those that the capture holds for each command.
  bool has_launches = false;
  uint64_t size = 0;  // Of the file, before the player appends its answers.

  std::optional<char> fill_of_new_memory() const {
    if (poisons_memory) return new_memory_poison;
    return clears_memory || judges_outputs ? std::optional('\0') : std::nullopt;
  }
};

enum class Ending : uint8_t { unfinished, same, result, data, callback, unusable, unfit };

struct Report {
  Ending ending = Ending::unfinished;
  bool lacks_device = false;
  // The step that differed, or else the last that was begun outside any callback.
  uint32_t step = UINT32_MAX;
  uint64_t call = 0;
  char function[64] = {};
  double seconds = 0;   // When it was begun.
  int64_t actual = 0;   // For a result or a callback.
  uint64_t offset = 0;  // Of the first byte of data that differs, not counting padding.
  char expected_byte = 0;
  char actual_byte = 0;
  char message[512] = {};
  // After a crash: the innermost frames, as offsets in the first library on the stack that is not libc.
  std::array<uint64_t, 3> frames{};
  char library[64] = {};

  uint64_t calls = 0;
  uint64_t callbacks = 0;
  uint64_t bytes = 0;
  uint64_t tolerated = 0;
  uint64_t unchecked_reads = 0;
};

// Followed by an encoded candidate or launches, and then by answers: what each launch left in its memories,
// or each WrongOutput.
struct Exchange {
  Request request;
  Report report;
};

}  // namespace ocltst::replay
