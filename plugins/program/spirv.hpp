// Small SPIR-V modules, assembled from named instructions.
#pragma once

#include <cstdint>
#include <vector>

namespace spirv {

// Together the two parts make this program, where 42 is a specialisation constant:
//
//   uint offset_of(uint id) { return id + 42; }
//   kernel void answer(global uint* out) { out[get_global_id(0)] = offset_of(get_global_id(0)); }
enum class Parts { kBoth, kKernel, kFunction };

inline constexpr uint32_t kOffset = 42, kOffsetSpecId = 7;

// For SPIR-V 1.`minor`, and 32 or 64 address bits.
std::vector<uint32_t> module_with(Parts parts, uint32_t minor, uint32_t address_bits);

}  // namespace spirv
