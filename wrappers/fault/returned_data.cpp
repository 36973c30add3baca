#include "returned_data.hpp"

#include <algorithm>

#include <ocltst/api/host_rows.hpp>
#include <ocltst/api/wrapper.hpp>

#include "rows.hpp"

namespace ocltst::fault {
namespace {

size_t value_size(const api::Parameter& parameter) {
  switch (parameter.type) {
    case api::Type::string:
    case api::Type::bytes:
    case api::Type::info:
    case api::Type::host:
      return 1;
    default:
      return api::Parameter{.type = parameter.type}.width();
  }
}

size_t length_at(const api::Call& call, size_t position) {
  const bool is_wide = value_size(call.function.parameters[position]) == sizeof(size_t);
  return is_wide ? *call.pointer<size_t>(position) : *call.pointer<uint32_t>(position);
}

Region bytes_at(api::Word start, size_t size) { return {reinterpret_cast<std::byte*>(start), {size, 1, 1}}; }

// The rows of bytes that the call's row gives for the host's memory or a map.
Region rows_at(api::Word start, const api::Call& call) {
  if (start == 0) return {};
  const api::HostRows rows = api::host_rows(call, api::Wrapper::own());
  return {reinterpret_cast<std::byte*>(start + rows.offset),
          {rows.width, rows.height, rows.depth},
          rows.row_pitch,
          rows.slice_pitch};
}

Region written_through(const api::Call& call, size_t position) {
  const api::Parameter& parameter = call.function.parameters[position];
  if (!parameter.length && call.function.position_of(Part::host) == position) {
    if (const Region rows = rows_at(call.arguments[position], call); rows.size() != 0) return rows;
  }
  size_t length = call.length_of(position);
  if (parameter.length_needed) length = std::min(length, length_at(call, *parameter.length_needed));
  Region region = bytes_at(call.arguments[position], length * value_size(parameter));
  region.is_answer = parameter.type != api::Type::host;
  return region;
}

// The answer to this query is an array of the program's own pointers, which lead to the data.
std::vector<Region> program_binaries(const api::Call& call, size_t count) {
  std::vector<size_t> sizes(count);
  api::Wrapper::own().clGetProgramInfo(call.pointer<_cl_program>(0), CL_PROGRAM_BINARY_SIZES,
                                       count * sizeof(size_t), sizes.data(), nullptr);
  std::vector<Region> binaries(count);
  for (size_t i = 0; i < count; ++i)
    binaries[i] = bytes_at(call.pointer<api::Word>(Part::answer)[i], sizes[i]);
  return binaries;
}

// Text keeps its end, so that reading it stays safe.
size_t size_less_terminator(const Region& region) {
  const std::string_view bytes(reinterpret_cast<const char*>(region.start), region.size());
  const auto is_text = [](unsigned char byte) { return byte >= ' ' || (byte >= '\t' && byte <= '\r'); };
  const bool is_string = bytes.back() == '\0' && std::all_of(bytes.begin(), bytes.end() - 1, is_text);
  return bytes.size() - (is_string ? 1 : 0);
}

}  // namespace

std::byte& Region::operator[](size_t index) const {
  const size_t row = index / extent[0];
  return start[index % extent[0] + row % extent[1] * row_pitch + row / extent[1] * slice_pitch];
}

bool returns_data(const api::Function& function) {
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    if (is_answer(function, position) || function.parameters[position].length_needed) return true;
  }
  return function.does(Effect::maps);
}

std::vector<Region> returned_data(const api::Call& call) {
  std::vector<Region> regions;
  if (call.function.does(Effect::maps)) {
    const bool gives_pointer = call.function.result.type == api::Type::mapped;
    regions.push_back(rows_at(gives_pointer ? call.result : call.argument(Part::pointer), call));
  } else {
    for (size_t position = 0; position < call.function.parameters.size(); ++position) {
      if (is_answer(call.function, position)) regions.push_back(written_through(call, position));
    }
  }
  if (subject_of(call, api::Type::program) != 0 && call.argument(Part::question) == CL_PROGRAM_BINARIES &&
      call.argument(Part::answer) != 0) {
    regions = program_binaries(call, regions.front().size() / sizeof(void*));
  }
  std::erase_if(regions, [](const Region& region) { return !region.start || region.size() == 0; });
  return regions;
}

std::string damage(const Region& region, Damage how, uint64_t random) {
  size_t size = region.is_answer ? size_less_terminator(region) : region.size();
  // A program may allocate as much as an answer says, and billions would take the machine's memory.
  if (region.is_answer && how == Damage::invert) size = std::min<size_t>(size, 2);
  if (size == 0) return "";
  if (how == Damage::bit) {
    // An answer that is off by one is the hardest to notice.
    const size_t bit = region.is_answer ? 0 : random % (size * 8);
    region[bit / 8] ^= std::byte{1} << bit % 8;
    return "flipped bit " + std::to_string(bit % 8) + " of byte " + std::to_string(bit / 8);
  }
  bool changed = false;
  for (size_t index = 0; index < size; ++index) {
    const std::byte before = region[index];
    region[index] = how == Damage::invert ? ~before : std::byte{0};
    changed |= region[index] != before;
  }
  return changed ? (how == Damage::invert ? "inverted " : "zeroed ") + std::to_string(size) + " bytes" : "";
}

bool understate_lengths(const api::Call& call) {
  bool changed = false;
  for (const api::Parameter& parameter : call.function.parameters) {
    const auto position = parameter.length_needed;
    if (!position || call.arguments[*position] == 0 || length_at(call, *position) == 0) continue;
    if (value_size(call.function.parameters[*position]) == sizeof(size_t)) {
      --*call.pointer<size_t>(*position);
    } else {
      --*call.pointer<uint32_t>(*position);
    }
    changed = true;
  }
  return changed;
}

}  // namespace ocltst::fault
