// What a trace holds, decoded. Times are nanoseconds since the trace began, on the host's clock.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <ocltst/api/call.hpp>
#include <ocltst/trace/format/trace_format.hpp>

namespace ocltst::trace {

// An object by its stable name, such as buffer#3. An address that is used again is a new object.
struct Object {
  std::string_view kind;   // Both views last as long as the reader.
  uint64_t number = 0;     // From 1 within its kind. 0 for no object.
  std::string_view label;  // A kernel's name.

  explicit operator bool() const { return number != 0; }
};

// An argument or a result as a person would write it.
struct Value {
  enum class Kind {
    null,
    number,
    signed_number,
    time,      // A number that differs from run to run.
    constant,  // `text` names it, or its flags.
    address,   // Of what is not stored, or not written yet.
    object,
    text,
    bytes,  // In `text`.
    blob,   // Bytes that are not loaded: `number` is their size, `text` their hash.
    list,
    record,  // Its items have names.
  };

  Kind kind = Kind::null;
  uint64_t number = 0;  // As it was in the program; for an object, its address.
  Object object;
  bool is_new = false;  // The call made the object.
  std::string text;
  std::string name;
  std::vector<Value> items;
  std::optional<size_t> stored;  // For a member of a struct: the place of its bytes in the call's data.
};

// Bytes that an argument pointed to, or that were attached to it.
struct Data {
  size_t position = 0;
  std::string bytes;
  std::optional<Blob> blob;  // In the place of `bytes`. InputFile::read gives them.

  uint64_t size() const { return blob ? blob->size : bytes.size(); }
};

struct Call {
  CallId id;
  uint64_t number = 0;  // From 1, in the order of entering. Callbacks count.
  uint32_t thread = 0;  // From 1, in the order of first appearance.
  const api::Function* function =
      nullptr;  // The table's row of that shape, or else the file's own. Its id is unique within the file.

  // The call or callback, on the same thread, inside which it was entered; or 0.
  uint64_t inside = 0;
  size_t depth = 0;
  bool is_callback = false;
  uint64_t registered_by = 0;  // For a callback: the call that was given it, or 0 if that is unknown.

  std::array<api::Word, api::max_parameters> words{};  // The arguments, as they were passed.
  std::vector<Data> data;  // For inputs, then outputs. An array of strings or blocks has one for each.
  std::vector<Value> arguments;
  uint64_t entered = 0;

  // The rest is set, and outputs appear above, when it returns.
  std::optional<uint64_t> left;
  std::optional<int32_t> status;  // Nothing for a null result that has no error code.
  Value returned;                 // Unless the function returns a status or nothing.
  bool awaits_execution = false;

  bool has_failed() const { return status != 0; }
  // Its first argument of that type, if that is an object.
  Object object(api::Type type) const;
  // 0 and null if no parameter plays the part.
  api::Word word(api::Part part) const;
  const Value* argument(api::Part part) const;
};

// Each event's references last until the next is read.
struct ThreadStarted {
  uint32_t thread;
  uint64_t system_id;
  std::string_view name;
};

struct Entered {
  const Call* call;
};

struct Left {
  const Call* call;
};

// At the end, for each call that was entered and never left.
struct Unfinished {
  const Call* call;
};

struct Step {
  uint32_t thread;
  uint64_t time;
  std::string_view name;
};

// A command on its device. It comes some time after the command ended.
struct Execution {
  uint64_t call;  // Its number. The next four members are its too.
  const api::Function* function;
  uint32_t thread;
  uint64_t entered;
  uint64_t left;
  Object queue;
  Object kernel;
  int32_t status = 0;                // CL_COMPLETE, an error, or how far it had got when last seen.
  std::optional<DeviceTimes> times;  // Moved to the host's clock.
};

struct Attachment {
  CallId call;
  uint32_t role;
  Data data;
};

using Event = std::variant<ThreadStarted, Entered, Left, Unfinished, Step, Execution, Attachment>;

// The call of a Left or an Unfinished event, one of which each call has; otherwise null.
inline const Call* ended_call(const Event& event) {
  if (const auto* left = std::get_if<Left>(&event)) return left->call;
  const auto* unfinished = std::get_if<Unfinished>(&event);
  return unfinished ? unfinished->call : nullptr;
}

}  // namespace ocltst::trace
