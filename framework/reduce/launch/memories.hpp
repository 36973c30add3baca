// A launch's buffers and images as blocks of cells: bytes, or pixels.
#pragma once

#include <array>

#include "trial.hpp"

namespace ocltst::reduce {

using Region = std::array<uint64_t, 3>;

Region cells_of(const LaunchMemory& memory);
uint64_t bytes_per_cell(const LaunchMemory& memory);
// Of a pixel, or of a scalar or a vector.
uint64_t bytes_per_element(const LaunchMemory& memory);
// Such as "float3".
uint64_t size_of_type(const std::string& type);

// Keeps the cells that both regions have, and fills new ones with the byte.
std::string resized(std::string_view bytes, const Region& from, const Region& to, char filler);
void resize(LaunchMemory& memory, const Region& cells, char filler = 0);

// The place of the memory that is compared, or `none`.
replay::Index output_of(const Launch& launch);

uint64_t bytes_in(const Launch& launch);
uint64_t product_of(const std::vector<uint64_t>& sizes);

}  // namespace ocltst::reduce
