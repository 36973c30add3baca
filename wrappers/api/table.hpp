// The API as run-time data: the built-in rows, then those of the files in OCLTST_FUNCTIONS.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "effects.hpp"

namespace ocltst::api {

inline constexpr size_t max_parameters = 16;

enum class Type : uint8_t {
  // Handles.
  platform,
  device,
  context,
  queue,
  mem,
  program,
  kernel,
  event,
  sampler,
  handle,  // An extension's own kind of object, named by the group.
  // Numbers.
  int32,
  uint32,
  uint64,
  size,
  boolean,
  blocking,     // The boolean that makes an enqueue wait.
  status,       // An error code.
  enumeration,  // 32 bits.
  flags,        // 64 bits.
  // Addresses.
  properties,  // A list of 64-bit words that ends with 0.
  string,
  bytes,            // Read during the call.
  kernel_argument,  // Bytes that may hold a handle.
  info,             // The answer to the query that the call's enumeration names.
  host,             // Host memory that may be used after the call. With no length, other arguments give it.
  mapped,
  svm,
  pointer,  // Opaque.
  image_format,
  image_desc,
  buffer_region,
  callback,  // The group names its prototype.
  user_data,
  structure,          // The group names its row.
  structure_pointer,  // For an array of their addresses.
  // Numbers that the driver gives out.
  sync_point,      // 32 bits.
  device_address,  // 64 bits, in a buffer.
  none,            // The result of a void function.
};

enum class Lifetime : uint8_t { unchanged, created, retained, released };

// A parameter, or a function's result. Other parameters are named by position.
struct Parameter {
  std::string name;
  Type type = Type::none;
  std::string group;  // Of constants; or a finer kind, such as "image" for a memory object that is made.
  bool out = false;   // The function writes through it.
  Lifetime lifetime = Lifetime::unchanged;
  size_t fixed_length = 0;
  std::optional<size_t> length;         // Holds the number of elements, or of bytes.
  std::optional<size_t> length_needed;  // Receives the number that the function had to give.
  std::optional<size_t> element_sizes;  // Holds the size of each string or block in this array.
  size_t offset = 0;                    // In a struct.

  bool is_handle() const { return type <= Type::handle; }
  bool is_array() const { return fixed_length != 0 || length; }
  // Whether the argument is the address of values of the type, and not one such value.
  bool is_indirect() const { return out || is_array(); }
  // The size of the argument itself: 4 or 8 bytes, or 0 for no result.
  size_t width() const;
};

// A function, a callback's prototype, or a struct, whose members are its parameters.
struct Function {
  size_t id = 0;  // Its position in functions(). Callbacks and structs follow the last.
  std::string name;
  std::string signature;       // Its row, less the errors.
  std::string symbol_version;  // Such as "1.2". Empty unless loaders export it.
  std::optional<size_t> slot;  // Its position in cl_icd_dispatch.
  std::vector<Parameter> parameters;
  Parameter result;
  std::optional<size_t> errcode;  // The position of errcode_ret.
  std::vector<int32_t> errors;    // Those that the specification lists.
  Effects effects;
  size_t struct_size = 0;  // 0 unless it is a struct.

  bool does(Effect effect) const { return effects.verbs[static_cast<size_t>(effect)]; }
  bool is_command() const { return does(Effect::enqueues) || does(Effect::records); }
  std::optional<size_t> position_of(Part part) const { return effects.parts[static_cast<size_t>(part)]; }
  std::optional<size_t> position_of(std::string_view parameter) const;
  // Null if the call does not touch the memory that the parameter names.
  const Access* access_to(size_t position) const;
};

// Reads a row such as "clFinish(queue queue) -> status {finishes}; INVALID_COMMAND_QUEUE OUT_OF_*".
// Throws std::runtime_error with the cause.
Function parse_row(std::string_view row);

// Read on first use, and never destroyed. Throws std::runtime_error, naming file and line, on a bad row.
// A name may have several rows. The first is today's; then come earlier versions, then a vendor's.
const std::vector<Function>& functions();
// With those of callbacks and structs. Every id is lower.
size_t row_count();
// The first row of that name.
const Function* find_function(std::string_view name);
// The row by which to understand the calls that were stored with `stored`. Names and effects may differ.
const Function* find_same_shape(const Function& stored);

// The row of a callback's prototype, or of the struct that a parameter points to. Null if there is none.
const Function* row_of(const Parameter& parameter);

inline constexpr const char* vendor_rows_variable = "OCLTST_FUNCTIONS";

// What refuses a bad handle of one of OpenCL's types that have a reference count.
std::optional<int32_t> invalid_handle_error(Type type);

}  // namespace ocltst::api
