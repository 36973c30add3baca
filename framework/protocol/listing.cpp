#include <algorithm>

#include <ocltst/protocol/listing.hpp>

namespace ocltst::protocol {

Place TestInfo::place_of(uint32_t number) const {
  const auto block = static_cast<uint32_t>(std::ranges::upper_bound(block_ends, number) - block_ends.begin());
  const Block& axes = blocks.at(block);
  Place place{block, std::vector<uint32_t>(axes.size())};
  uint32_t rest = block == 0 ? number : number - block_ends[block - 1];
  for (size_t axis = axes.size(); axis-- > 0;) {
    place.positions[axis] = rest % axes[axis].size();
    rest /= axes[axis].size();
  }
  return place;
}

std::string TestInfo::label_of(const Place& place) const {
  std::string label;
  for (size_t axis = 0; axis < place.positions.size(); ++axis) {
    const std::string& part = blocks[place.block][axis][place.positions[axis]];
    if (!label.empty() && !part.empty()) label += '-';
    label += part;
  }
  return label.empty() ? "default" : label;
}

std::string subtest_id(std::string_view module, std::string_view test, std::string_view label) {
  std::string id;
  id.reserve(module.size() + test.size() + label.size() + 2);
  id.append(module).append("/").append(test).append("/").append(label);
  return id;
}

bool is_name_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') ||
         std::string_view("_.+-").find(character) != std::string_view::npos;
}

}  // namespace ocltst::protocol
