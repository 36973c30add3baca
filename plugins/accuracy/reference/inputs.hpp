// What the functions are tried on.
#pragma once

#include <cstdint>
#include <optional>

#include "functions.hpp"

namespace accuracy {

// Floats in the order of their bits: one, chosen by the seed, of each 2^shift. spread.cl makes the same.
struct Spread {
  void fill(Block& block, size_t offset) const;

  uint32_t first;
  uint32_t shift;  // At most 25.
  uint32_t seed;
};

struct Inputs {
  size_t count = 0;
  std::vector<Arguments> listed{};  // Unless they are spread.
  std::optional<Spread> spread{};
  bool special = false;  // They may have prescribed results, which only the judge knows.
};

// Zeros, denormals, infinities, NaN, and the places where functions overflow, cancel or change method.
Inputs edge_inputs(const Function& function, Precision precision);
Inputs random_inputs(const Function& function, Precision precision, size_t count, uint64_t seed);

constexpr size_t kAllHalves = 1 << 16;
// In no order.
Inputs all_halves();

}  // namespace accuracy
