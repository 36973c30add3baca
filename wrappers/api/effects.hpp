// What a row says that its call does. docs/api-table.md explains the words.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ocltst::api {

enum class Effect : uint8_t {
  // A command.
  enqueues,
  records,        // Into a command buffer, to run each time that is enqueued.
  launches,       // The kernel, with the arguments that it has at the time of the call.
  runs_recorded,  // The commands of a command buffer.
  marker,         // With an empty wait list, it follows all earlier commands of its queue.
  barrier,        // The same, and all later ones follow it.
  needs_event,    // It is refused without somewhere to put its event.
  maps,
  unmaps,
  acquires,    // Shared objects, from the API that they belong to.
  hands_back,  // The reverse.
  signals,     // Semaphores.
  awaits,
  runs_host_code,

  // The host and its queues.
  waits,     // For the wait list.
  finishes,  // Waits for the queue.
  drains,    // Waits for every command that uses the memory.
  flushes,
  makes_gate,  // An event that the host completes.
  opens_gate,

  // Objects.
  builds,
  configures,  // Changes its first argument for all later uses.
  finalizes,   // A command buffer.
  updates,     // Recorded commands, as its structs say.
  sets_argument,
  sets_kernel_info,
  clones,          // Its first argument.
  shares,          // What it makes belongs to another API. Memory must be acquired.
  host_visible,    // The host may use the allocation with no map.
  on_destruction,  // The callback comes when the first argument is destroyed.

  // Queries.
  queries,    // It changes nothing.
  varies,     // Whether it succeeds depends on the device.
  discovers,  // Platforms, devices or functions, which a replay finds for itself.
  gives_address,

  foreign,  // It needs something from outside OpenCL, which a capture cannot hold.
  infallible,
};
inline constexpr size_t effect_count = static_cast<size_t>(Effect::infallible) + 1;

// The part that a parameter plays in its call.
enum class Part : uint8_t {
  // The first parameter of the right type plays these, unless the row names another.
  queue,  // One, or an array.
  kernel,
  command_buffer,
  blocking,
  wait_list,
  event,  // Receives the command's.
  sync_list,
  sync_point,  // Receives the recorded command's.
  command,     // A recorded command that can be changed; or receives one.
  objects,     // An array of memory objects or of an extension's handles.
  pointer,     // To SVM or a map.
  host,
  flags,
  properties,
  status,  // Of an event.
  callback,
  user_data,
  question,
  answer,
  format,
  description,  // Of an image.
  region,       // Of a sub-buffer.

  // The row names these.
  size,  // Of what is made.
  width,
  height,
  depth,
  row_pitch,
  slice_pitch,
  svm_type,  // An index into the device's kinds of SVM.
  index,     // Of a kernel's argument.
  value,     // Of a kernel's argument or setting.
  colour,    // One pixel of the image that is written.
  name,      // Of a kernel or a function.
  source,
  options,
  global_offset,
  global_size,
  local_size,
};
inline constexpr size_t part_count = static_cast<size_t>(Part::local_size) + 1;

// A call's use of the memory that one parameter names: memory objects, SVM or the host's. All are positions.
struct Access {
  size_t position = 0;
  // A map has both, and its flags say which holds.
  bool reads = false;
  bool writes = false;
  // Each is a number of bytes, or three coordinates. With no size, it is some part of the memory.
  std::optional<size_t> at;
  std::optional<size_t> size;
  // Numbers, or for a map the outputs that receive them.
  std::optional<size_t> row_pitch;
  std::optional<size_t> slice_pitch;
  // The coordinates count pixels of this image.
  std::optional<size_t> image;
};

struct Effects {
  std::bitset<effect_count> verbs;
  std::array<std::optional<uint8_t>, part_count> parts{};
  std::vector<Access> accesses;  // Every `host` parameter has one.
  // Of a row for an earlier version of a provisional extension: the first version that it does not fit.
  std::string extension;
  uint32_t before = 0;
};

}  // namespace ocltst::api
