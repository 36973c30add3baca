// The API as run-time data: the rows of functions.inc, then those of the files in OCLTST_FUNCTIONS.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
  none,  // The result of a void function.
};

enum class Lifetime : uint8_t { unchanged, created, retained, released };

// A parameter, or a function's result. Other parameters are named by position.
struct Parameter {
  std::string name;
  Type type = Type::none;
  std::string group;  // Of constants, for an enumeration, flags or properties.
  bool out = false;   // The function writes through it.
  Lifetime lifetime = Lifetime::unchanged;
  size_t fixed_length = 0;
  std::optional<size_t> length;         // Holds the number of elements, or of bytes.
  std::optional<size_t> length_needed;  // Receives the number that the function had to give.
  std::optional<size_t> element_sizes;  // Holds the size of each string or block in this array.

  bool is_handle() const { return type <= Type::handle; }
  bool is_array() const { return fixed_length != 0 || length; }
  // Whether the argument is the address of values of the type, and not one such value.
  bool is_indirect() const { return out || is_array(); }
  // The size of the argument itself: 4 or 8 bytes, or 0 for no result.
  size_t width() const;
};

struct Function {
  size_t id = 0;  // Its position in functions().
  std::string name;
  std::string signature;       // Its row, less the errors.
  std::string symbol_version;  // Such as "1.2". Empty unless loaders export it.
  std::optional<size_t> slot;  // Its position in cl_icd_dispatch.
  std::vector<Parameter> parameters;
  Parameter result;
  std::optional<size_t> errcode;  // The position of errcode_ret.
  std::vector<int32_t> errors;    // Those that the specification lists.

  std::optional<size_t> position_of(std::string_view parameter) const;
};

// Reads a row such as "clFinish(queue queue) -> status; INVALID_COMMAND_QUEUE OUT_OF_*".
// Throws std::runtime_error with the cause.
Function parse_row(std::string_view row);

// Read on first use, and never destroyed. Throws std::runtime_error, naming file and line, on a bad row.
const std::vector<Function>& functions();
const Function* find_function(std::string_view name);

inline constexpr const char* vendor_rows_variable = "OCLTST_FUNCTIONS";

// The id of each built-in row.
enum class FunctionId : uint16_t {
#define OCLTST_EXPORTED(name, ...) name,
#define OCLTST_BY_ADDRESS(name, ...) name,
#include "functions.inc"
};

// What refuses a bad handle of one of OpenCL's types that have a reference count.
std::optional<int32_t> invalid_handle_error(Type type);

}  // namespace ocltst::api
