#include "memories.hpp"

#include <bit>
#include <numeric>

#include <ocltst/base/text.hpp>

namespace ocltst::reduce {

Region cells_of(const LaunchMemory& memory) {
  if (!memory.image) return {memory.before.size(), 1, 1};
  const auto region = api::region_of(memory.image->description());
  return {region[0], region[1], region[2]};
}

uint64_t bytes_per_cell(const LaunchMemory& memory) {
  const Region cells = cells_of(memory);
  return memory.image ? memory.before.size() / (cells[0] * cells[1] * cells[2]) : 1;
}

uint64_t bytes_per_element(const LaunchMemory& memory) {
  if (memory.image) return bytes_per_cell(memory);
  return memory.element.empty() ? sizeof(cl_uint) : size_of_type(memory.element);
}

uint64_t size_of_type(const std::string& type) {
  const std::string lanes = type.substr(type.find_last_not_of("0123456789") + 1);
  return replay::scalar_named(type).width * std::bit_ceil(base::number_in<uint64_t>(lanes).value_or(1));
}

std::string resized(std::string_view bytes, const Region& from, const Region& to, char filler) {
  const uint64_t cell = bytes.size() / (from[0] * from[1] * from[2]);
  std::string result(cell * to[0] * to[1] * to[2], filler);
  for (uint64_t slice = 0; slice < std::min(from[2], to[2]); ++slice) {
    for (uint64_t row = 0; row < std::min(from[1], to[1]); ++row) {
      bytes.copy(&result[(slice * to[1] + row) * to[0] * cell], std::min(from[0], to[0]) * cell,
                 (slice * from[1] + row) * from[0] * cell);
    }
  }
  return result;
}

void resize(LaunchMemory& memory, const Region& cells, char filler) {
  const Region old = cells_of(memory);
  memory.before = resized(memory.before, old, cells, filler);
  if (memory.expected) memory.expected = resized(*memory.expected, old, cells, filler);
  if (!memory.image) return;
  capture::Shape& shape = *memory.image;
  shape.width = cells[0];
  if (cells[1] != old[1])
    (shape.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? shape.array_size : shape.height) = cells[1];
  if (cells[2] != old[2]) (shape.type == CL_MEM_OBJECT_IMAGE3D ? shape.depth : shape.array_size) = cells[2];
}

replay::Index output_of(const Launch& launch) {
  const auto found =
      std::ranges::find_if(launch.memories, [](const auto& one) { return one.expected.has_value(); });
  return found == launch.memories.end() ? replay::none : found - launch.memories.begin();
}

uint64_t bytes_in(const Launch& launch) {
  uint64_t bytes = 0;
  for (const LaunchMemory& memory : launch.memories) bytes += memory.before.size();
  return bytes;
}

uint64_t product_of(const std::vector<uint64_t>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), uint64_t{1}, std::multiplies());
}

}  // namespace ocltst::reduce
