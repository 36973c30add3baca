// Finds the bytes that a call gives to the program, and damages them.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "plan.hpp"

namespace ocltst::fault {

// Rows of bytes in host memory.
struct Region {
  std::byte* start = nullptr;
  std::array<size_t, 3> extent = {0, 1, 1};  // Bytes, rows and slices.
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
  bool is_answer = false;  // Of a query, as opposed to the contents of a memory object.

  size_t size() const { return extent[0] * extent[1] * extent[2]; }
  std::byte& operator[](size_t index) const;
};

bool returns_data(const api::Function& function);

// For a call that succeeded and that was given somewhere to write each needed length. No region is empty.
std::vector<Region> returned_data(const api::Call& call);

// Says what it did, or "" if that changed nothing. `random` picks the bit.
std::string damage(const Region& region, Damage how, uint64_t random);

// After a call: makes each needed length that it gave one too small. Says whether there was any.
bool understate_lengths(const api::Call& call);

}  // namespace ocltst::fault
