// OpenCL calls as a program: variables, and steps that hold no address. It is loaded from a capture, or built
// by hand and then analysed. The player runs one and the C writer prints one, so the two do the same.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <ocltst/api/host_rows.hpp>
#include <ocltst/trace/format/capture_format.hpp>
#include <ocltst/trace/reader/reader.hpp>

namespace ocltst::replay {

using api::Effect;
using api::Part;

using Index = uint32_t;
inline constexpr Index none = UINT32_MAX;

// Every script starts with these variables. All root devices of a capture become the one that replays it.
inline constexpr Index platform_variable = 0;
inline constexpr Index device_variable = 1;
inline constexpr Index scratch_variable = 2;  // Takes the outputs that nothing reads.

inline constexpr Index main_thread = 0;

// What the memory for a read holds before it.
inline constexpr char poison_byte = '\xa5';

// A handle, a pointer or a pitch that a call gives; or, with the type `host`, a block of the host's memory.
struct Variable {
  std::string name;
  api::Type type = api::Type::none;
  uint64_t size = 0;      // Bytes; for an image, pixels.
  Index contents = none;  // The data that a block starts with, at `offset`.
  Index parent = none;    // Whose memory a sub-buffer or the like lies in, at `offset`.
  uint64_t offset = 0;
  cl_bitfield flags = 0;  // Of a memory object or a queue, or of the object that a block was given to.
  cl_mem_object_type image_type = 0;
  bool is_poisoned = false;
};

struct Operand {
  enum class Kind : uint8_t {
    number,
    variable,  // Its value, plus `number`.
    output,    // Where the call puts the variable.
    outputs,   // An array of `number`, whose first elements go to the items' variables.
    items,     // The address of an array or a struct.
    bytes,     // The address of the data.
    text,
    callback,
    user_data,  // Of the callback.
  };

  Kind kind = Kind::number;
  uint8_t width = sizeof(api::Word);  // As an item.
  Index index = none;                 // Of the variable, data or callback.
  api::Word number = 0;
  const char* spelling = nullptr;  // In C: a constant, or the type of the items.
  const char* member = nullptr;    // As an item of a struct.
  std::vector<Operand> items;
  const api::Function* row = nullptr;  // If set, the items are the members of one or more such structs.

  // The struct, with only its numbers filled in.
  template <typename Struct>
  Struct as() const {
    Struct made{};
    for (size_t at = 0; row && row->struct_size == sizeof made && at < row->parameters.size(); ++at) {
      const api::Parameter& field = row->parameters[at];
      std::memcpy(reinterpret_cast<char*>(&made) + field.offset, &items[at].number, field.width());
    }
    return made;
  }
};

// A step's use of a memory object or of SVM. A range that is not exact is some part of that range.
struct Access {
  Index root;
  uint64_t begin;
  uint64_t end;
  bool is_exact;
  bool reads;
  bool writes;
  Index object = none;    // The variable that the step names.
  uint64_t argument = 0;  // For a launch, the kernel's.
  Index command = none;   // For a step that runs recorded commands: the step that recorded this one.
};

// A part of a step's data, less its padding, that holds floating-point numbers.
struct FloatRun {
  uint64_t begin;
  uint64_t end;
  uint8_t width;
  bool is_assumed;  // Only the user says so.
};

// What memory held before or after a command, in a capture with outputs.
struct Snapshot {
  Index object;
  Index data = none;
  capture::Extent extent;
};

struct Step {
  enum class Kind : uint8_t {
    call,
    store,   // Copies the data to the rows at `pointer`.
    expect,  // Compares the two.
    await,   // Waits for the callback `awaited_callback`.
    answer,  // Hands the block at `pointer` to ocltst.
  };

  Kind kind = Kind::call;
  const api::Function* function = nullptr;  // For all but a call, that of the call which it belongs to.
  uint64_t number = 0;                      // Of that call, as `ocltst trace` shows it.
  Index origin = none;                      // Its position in the script as it was loaded.
  Index thread = main_thread;               // That makes it, unless it is inside a callback.
  Index inside = none;                      // The callback that it runs in.
  Index leader = none;                      // An earlier step, with which it stays or goes.
  Index awaited_command = none;             // An earlier step whose command must be complete by now.

  std::vector<Operand> operands;  // One for each parameter.
  Index result = none;
  std::optional<int32_t> status;        // Unless it depends on the device, or the call never returned.
  std::optional<bool> gives_result;     // Where the status does not tell.
  std::vector<int32_t> other_statuses;  // That are as right.
  bool has_failed = false;
  bool has_changed_source = false;  // The host changed what the command was reading from it.

  Operand pointer;
  Index data = none;
  api::HostRows rows;      // As the data has them.
  Index row_pitch = none;  // For a mapped image, the variables that hold the pitches at `pointer`.
  Index slice_pitch = none;
  const char* query = nullptr;   // Its name, if the data is an answer.
  std::vector<FloatRun> floats;  // In order. Found only for a replay with a tolerance.
  bool is_demanded = false;      // Its data is compared even where no other is.
  bool is_checked = false;       // By an addition to its C file.
  std::optional<double> margin;  // If set, the data is one float or double, which may be off by this much.
  bool needs_no_map = false;     // The data is in an allocation that the host uses directly.
  Index awaited_callback = none;
  std::vector<Snapshot> snapshots;

  std::vector<Index> needs;  // Earlier steps that it cannot do without.
  std::vector<Access> accesses;
  Index default_queue = none;    // That of the command buffer which it runs.
  std::vector<Index> last_uses;  // Blocks that neither a later step nor a command will use.

  bool does(Effect effect) const { return kind == Kind::call && function->does(effect); }
  // Each is about its first operand.
  bool retains() const { return counts_reference(api::Lifetime::retained); }
  bool releases() const { return counts_reference(api::Lifetime::released); }
  bool counts_reference(api::Lifetime change) const;
  bool enqueues() const { return does(Effect::enqueues); }
  bool is_command() const { return enqueues() && !has_failed; }
  bool makes(api::Type type) const { return kind == Kind::call && function->result.type == type; }
  bool blocks() const;
  // Each is null if the step is no call, or its function has no such parameter.
  const Operand* operand(Part part) const;
  Operand* operand(Part part) { return const_cast<Operand*>(std::as_const(*this).operand(part)); }
  // The first input of the type: one value, or one that has a length.
  const Operand* operand(api::Type type) const;
  const Operand* list(api::Type type) const;
  // With no such parameter these give 0 and nothing.
  api::Word number_of(Part part) const { return operand(part) ? operand(part)->number : 0; }
  const std::vector<Operand>& items_of(Part part) const;
  // The variable of the queue that it names or runs on, or `none`.
  Index queue() const;
  // Also those that it sets.
  void for_each_variable(const std::function<void(Index)>& visit) const;
  bool accepts(int32_t code) const {
    return !status || code == *status || std::ranges::count(other_statuses, code) > 0;
  }
};

struct Callback {
  const api::Function* prototype = nullptr;  // Null unless it is registered.
  Index registration = none;
  Index subject = none;
  uint32_t count = 0;   // Of its calls in the capture.
  int32_t status = 0;   // That an event's callback was given.
  double patience = 0;  // In seconds.

  // One that is not given an object comes when the driver likes.
  bool has_subject() const { return prototype->parameters[0].is_handle(); }
  bool is_about(api::Type type) const { return prototype->parameters[0].type == type; }
  bool has_status() const { return prototype->position_of(Part::status).has_value(); }
};

struct Script {
  std::string name;    // Of the sub-test or program.
  double seconds = 0;  // That it took.
  // The capture, if it is from one. Large data stays there as a blob, and is read when it is needed.
  std::shared_ptr<trace::InputFile> file;
  std::vector<Variable> variables = {
      {"platform", api::Type::platform}, {"device", api::Type::device}, {"scratch", api::Type::host, 64}};
  std::vector<Step> steps;
  std::vector<Callback> callbacks;
  std::vector<trace::Data> data;
  // Such as "call 7, clEnqueueNativeKernel: it runs the program's own code".
  std::vector<std::string> left_out;
  std::string unknown_function;                // The first that the program called and that has no row.
  uint64_t first_gap = UINT64_MAX;             // The first of those calls that later ones may depend on.
  std::map<uint64_t, std::string> unfinished;  // By number: the calls in which the capture ends.
  uint64_t first_made_up = UINT64_MAX;  // The first call whose function or memory of the host's is made up.
  uint64_t unchecked_reads = 0;         // Those whose data the capture does not hold.

  uint64_t size_of(Index index) const { return data[index].size(); }
  // Both throw std::runtime_error for data that is damaged.
  std::string bytes_of(Index index) const;
  // Hands over the data without its padding: each run lies within one row, which is counted through the
  // slices.
  using TakeRun = std::function<void(uint64_t row, uint64_t column, std::string_view run)>;
  void read_rows(Index index, const api::HostRows& rows, const TakeRun& take) const;

  Index add_variable(Variable variable);
  Index add_data(std::string bytes);
  // Gives it its origin, and a call 0 for each operand that is left off.
  Index add_step(Step step);
  // Throws std::runtime_error with the file's path or the name, and then `why`.
  [[noreturn]] void refuse(std::string_view why) const;
};

// A copy that lasts as long as the process.
const char* interned(const std::string& text);

Operand number_operand(api::Word number, const char* spelling = nullptr);
Operand variable_operand(Index variable, uint64_t offset = 0);
Operand array_operand(const char* c_type, std::vector<Operand> items);
// Of one struct, or of several whose members follow each other.
Operand struct_operand(const api::Function& row, std::vector<Operand> members);
// What a parameter points to that has the type of a struct, or of the addresses of structs.
Operand structs_operand(const api::Parameter& parameter, std::vector<std::vector<Operand>> structs);
Operand sync_point_output(Script& script);

// "cl_mem", "size_t" and so on, for one value of the type.
std::string c_type_of(api::Type type, std::string_view group = "");

enum class Fidelity : uint8_t {
  portable,  // For any driver: calls that depend on GL or on the driver's choices give way to plain ones.
  literal,   // Each call as it was made, for a C file that brings GL itself. No player runs it.
};

// What a literal script gives a native kernel to run.
inline constexpr const char* idle_function = "do_nothing";

// Throws std::runtime_error, for the user, if the file is damaged, no capture or past a limit.
Script load_capture(const std::filesystem::path& path, Fidelity fidelity = Fidelity::portable);

}  // namespace ocltst::replay
