// What the capture wrapper attaches to the calls of a trace. docs/trace-format.md describes it.
#pragma once

#include <ocltst/api/host_rows.hpp>

namespace ocltst::capture {

inline constexpr std::string_view file_stem = "capture";

enum class Role : uint32_t {
  mark = 1,      // Nothing. It is on each stream's first call, and tells a capture from a plain trace.
  rows,          // The api::HostRows of the call. The last one counts.
  sent,          // The span of those rows as the program gave it. For an unmap, the span of the map.
  received,      // The span as a read or a map left it, from when the program could know.
  kernel_name,   // Its position counts the kernels that the call made.
  shape,         // The Shape of an object of GL, EGL or external memory.
  shared,        // Such an object's contents at an acquire or a release. Its position counts the objects.
  whole_source,  // For a build: the program's source, with each header in the place of its #include.
  failure,       // A Failure. It belongs to no call, and only the first counts.
  // Memory that the host uses with no call. A position that is not 0 is an address.
  cleared,        // For the call that makes it: its zeros.
  host_wrote,     // Bytes that the host has changed, before a call that lets the device use them.
  device_wrote,   // Bytes as a command left them. The first has none, and says that it is complete.
  entangled,      // An Entanglement.
  holds_address,  // Nothing. Some data of the call has an address of SVM, USM or a buffer in it.
  // Under capture:outputs, for a command.
  extent,          // An Extent.
  contents,        // Those of the extent before it.
  source_changed,  // Nothing. The host changed what the command reads, before it knew it to be complete.
  // After a failure, and like it part of no call.
  actual,  // Its text; or, for a value in an array, the bytes around it. The position is the value's in them.
  wanted,  // Its text.
  // These belong to no call either.
  gl_call,  // A GlCall.
  gl_data,  // That of the GlCall after it.
};

// The position of the mark in a capture that has the role holds_address wherever that is due.
inline constexpr size_t mark_of_watched_addresses = 1;

// Why the host's changes to an allocation cannot be told from the device's.
enum class Entanglement : uint32_t {
  unfinished,  // A command could not be finished before the program went on.
  threads,
  atomics,
};

// A sub-test has failed. With neither codes nor a value, its check did not say what it had wanted.
struct Failure {
  static constexpr size_t most_codes = 16;

  uint64_t address = 0;  // Of the wrong value.
  uint64_t actual_value = 0;
  uint64_t value = 0;
  double margin = -1;  // Negative if the value's bits must be equal.
  uint64_t value_size = 0;
  int32_t actual_code = 0;
  uint32_t code_count = 0;
  std::array<int32_t, most_codes> codes{};
  std::array<char, 64> function{};  // Its name, if the check gave one.
  uint64_t kind = 0;                // OCLTST_WANTED_VALUE or one of its kin.
  uint64_t most = 0;
  uint64_t array_offset = 0;  // Of the wrong value, if the check compared an array.
  uint64_t array_size = 0;
};

// As ocltst_gl_call has it.
struct GlCall {
  std::array<char, 48> function{};
  std::array<uint64_t, 12> arguments{};
  uint64_t result = 0;
  uint8_t argument_count = 0;
  uint8_t data_position = 0;
  uint8_t has_data = 0;
  uint8_t is_output = 0;
  uint8_t is_repeatable = 0;
  uint8_t gl = 0;
  std::array<uint8_t, 2> unused{};
};

struct Shape {
  uint64_t size;  // Of its contents, with no padding.
  uint64_t type;
  uint64_t channel_order;
  uint64_t channel_type;
  uint64_t width;
  uint64_t height;
  uint64_t depth;
  uint64_t array_size;

  bool is_image() const { return type != CL_MEM_OBJECT_BUFFER; }
  cl_image_desc description() const {
    return {static_cast<cl_mem_object_type>(type), width, height, depth, array_size};
  }
};

enum class Storage : uint32_t { object, svm, usm };

enum class Moment : uint32_t {
  start,   // Before the command, and not all of it is the driver's work.
  found,   // Before the command, as the program's data or commands on other objects have left it.
  left,    // After the command.
  missed,  // The command may change it, and it cannot be read now. No contents follow.
};

// Memory that a command uses. An allocation has the shape of a buffer.
struct Extent {
  uint64_t object = 0;  // Its handle, or its first address.
  uint64_t offset = 0;  // Of the contents. Only those that a command left in a buffer may be a part of it.
  Shape shape{.type = CL_MEM_OBJECT_BUFFER};
  Storage storage = Storage::object;
  Moment moment = Moment::left;
};

// Of a function that allocates. What the core's commands do not take, its extension has its own for.
inline Storage storage_made_by(const api::Function& function) {
  return !function.symbol_version.empty() || function.position_of(api::Part::svm_type) ? Storage::svm
                                                                                       : Storage::usm;
}

inline bool makes_shared_object(const api::Function& function) {
  return function.does(api::Effect::shares) && function.result.type == api::Type::mem;
}

inline bool makes_event_of_fence(const api::Function& function) {
  return function.does(api::Effect::shares) && function.result.type == api::Type::event;
}

inline bool acquires_shared_objects(const api::Function& function) {
  return function.does(api::Effect::acquires) && !function.does(api::Effect::foreign);
}

inline bool releases_shared_objects(const api::Function& function) {
  return function.does(api::Effect::hands_back) && !function.does(api::Effect::foreign);
}

}  // namespace ocltst::capture
