// The syntax of what -t and -a take.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "list_file.hpp"

namespace ocltst::runner {

struct NumberRange {
  uint32_t first = 0;
  uint32_t last = std::numeric_limits<uint32_t>::max();
};

struct Pattern {
  Entry written;
  // In lower case: a test, module/test, an id or a glob over ids. Empty for every test.
  std::string name;
  bool is_glob = false;
  std::vector<NumberRange> ranges;  // At least one.
};

// An entry may hold several patterns, as in "0,3" or "A[1,3] B". Throws a message for the user.
std::vector<Pattern> parse_patterns(const Entry& entry);

}  // namespace ocltst::runner
