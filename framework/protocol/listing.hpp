// A module's tests. Sub-tests stay a product of axes, so their number costs no memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::protocol {

inline constexpr uint64_t max_subtests_per_module = 10'000'000;
// A name or label is also the name of a folder.
inline constexpr size_t max_name_length = 255;

using Axis = std::vector<std::string>;
using Block = std::vector<Axis>;

// Where a sub-test stands in its test.
struct Place {
  uint32_t block = 0;
  std::vector<uint32_t> positions;
};

// What a failure would mean, as in the module interface.
struct Explanation {
  std::string rule;
  std::string cause;
  std::string extension;
  uint32_t severity = 0;
  uint32_t use = 0;
};

struct TestInfo {
  std::string name;
  std::vector<std::string> tags;
  double timeout_seconds = 0;
  bool alone = false;
  bool needs_gl = false;
  std::vector<Block> blocks;
  // For each block, the number of the first sub-test after it.
  std::vector<uint32_t> block_ends;
  // The keys of --param that it reads, if its module says.
  bool lists_params = false;
  std::vector<std::string> params;
  Explanation explanation;

  uint32_t subtest_count() const { return block_ends.back(); }
  Place place_of(uint32_t number) const;
  std::string label_of(const Place& place) const;
  std::string label_of(uint32_t number) const { return label_of(place_of(number)); }
};

std::string subtest_id(std::string_view module, std::string_view test, std::string_view label);

// Whether `character` may stand in an id, which needs no quoting in a shell or a CSV file.
bool is_name_character(char character);

}  // namespace ocltst::protocol
