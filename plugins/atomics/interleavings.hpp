// Litmus tests: a few threads of loads and stores, and the outcomes that running them step by step can have.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// The last is plain memory, and the others are atomic. All start at 0.
inline constexpr std::string_view kLocations = "xyzp";
inline constexpr std::string_view kRegisters = "abcd";

struct Step {
  enum Kind { kWrite, kRead, kAdd };

  bool is_plain() const { return location + 1 == kLocations.size(); }

  Kind kind;
  size_t location;
  size_t operand;  // A value, or for a read the register.
};

using Threads = std::vector<std::vector<Step>>;

// From "x=1 y+2 | a=y b=x". A read of plain memory takes place only if the register before its own is not 0.
Threads parse_threads(std::string_view text);

// The registers, and then the locations.
using Outcome = std::array<uint8_t, kRegisters.size() + kLocations.size()>;

// The sequentially consistent ones. With `whole_threads`, only those in which no thread is interrupted.
std::set<Outcome> outcomes_of(const Threads& threads, bool whole_threads = false);

// "a=1 b=0 x=1", with only what the threads use.
std::string outcome_text(const Threads& threads, const Outcome& outcome);
