#include "uses.hpp"

#include <ocltst/api/host_rows.hpp>

#include "driver.hpp"

namespace ocltst::memcheck {
namespace {

Operand operand_of(const Memory& memory) { return {memory, memory.bytes.begin, memory.storage->last_write}; }

ByteSet bytes_of(const api::HostRows& rows) {
  if (rows.span() == rows.width * rows.height * rows.depth)
    return Range{rows.offset, rows.offset + rows.span()};
  ByteSet bytes;
  for (uint64_t row = 0; row < rows.height * rows.depth; ++row) {
    const uint64_t begin =
        rows.offset + row / rows.height * rows.slice_pitch + row % rows.height * rows.row_pitch;
    bytes.append({begin, begin + rows.width});
  }
  return bytes;
}

api::HostRows rows_in_image(const Pitches& pitches, const size_t* origin, const size_t* region) {
  return {region[0] * pitches.pixel,
          region[1],
          region[2],
          pitches.row,
          pitches.slice,
          origin[0] * pitches.pixel + origin[1] * pitches.row + origin[2] * pitches.slice};
}

}  // namespace

std::vector<Use> uses_named_by(const api::Call& call, const Memories& memories) {
  std::vector<Use> uses;
  const bool maps = call.function.does(api::Effect::maps);
  const bool maps_for_writing =
      (call.argument(api::Part::flags) & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0;
  for (const api::Access& access : call.function.effects.accesses) {
    if (access.position == call.function.position_of(api::Part::colour)) continue;
    const api::Parameter& parameter = call.function.parameters[access.position];
    const bool is_object = parameter.type == api::Type::mem;
    const auto words = parameter.type == api::Type::host ? std::span(&call.arguments[access.position], 1)
                                                         : call.words_in(access.position);
    for (const api::Word word : words) {
      MemoryPtr memory = is_object ? memories.object(word) : memories.allocation(word);
      if (!memory && !is_object && !maps && access.size) memory = memories.host();
      // Such memory needs no map.
      if (!memory || (maps && !is_object && memory->storage->is_host_visible)) continue;
      uses.push_back({memory, operand_of(*memory), memory->bytes, access.reads,
                      maps ? maps_for_writing : access.writes, false, &access, is_object ? 0 : word});
    }
  }
  return uses;
}

Operand operand_of(const Argument& argument, size_t index, const Traits* traits) {
  Operand operand = operand_of(*argument.memory);
  if (argument.is_address) operand.start = argument.word() - argument.memory->handle;
  operand.argument = index;
  if (traits && index < traits->parameters.size()) operand.argument_name = traits->parameters[index].name;
  return operand;
}

std::vector<Use> uses_of_arguments(const Kernel& kernel, const Traits* traits) {
  std::vector<Use> uses;
  for (const auto& [index, argument] : kernel.arguments) {
    const bool is_known = traits && index < traits->parameters.size();
    if (!argument.memory || (is_known && traits->are_unused[index])) continue;
    // A kernel is not stopped by the memory's flags.
    const bool is_const = is_known && traits->parameters[index].is_read_only;
    uses.push_back(
        {argument.memory, operand_of(argument, index, traits), argument.memory->bytes, true, !is_const});
  }
  return uses;
}

void narrow(Use& use, const api::Call& call) {
  const Memory& memory = *use.memory;
  if (!use.access || !use.access->size || memory.is_opaque) return;
  const api::Access& access = *use.access;
  const bool has_origin = access.at && call.function.parameters[*access.at].is_array();
  api::HostRows rows;
  if (memory.is_image()) {
    if (!has_origin || call.arguments[*access.at] == 0 || call.arguments[*access.size] == 0) return;
    rows = rows_in_image(memory.pitches, call.pointer<const size_t>(*access.at),
                         call.pointer<const size_t>(*access.size));
  } else {
    rows = api::rows_of_access(call, access, driver());
    if (access.at && !has_origin) rows.offset += call.arguments[*access.at];
  }
  rows.offset += use.address != 0 ? use.address - memory.handle : memory.bytes.begin;
  // A driver may have accepted a region that is not all there.
  if (memory.made.function &&
      (rows.height * rows.depth > memory.bytes.size() || rows.offset + rows.span() > memory.bytes.end))
    return;
  use.bytes = bytes_of(rows);
  use.is_exact = true;
}

}  // namespace ocltst::memcheck
