#include "poison.hpp"

namespace ocltst::memcheck {

Pattern pattern_of(Poison poison, const Region& region, size_t variant) {
  using kernel_source::Element;
  const bool is_float = region.kind != Element::unknown && region.kind != Element::integer;
  const uint64_t step = variant % 64;
  uint64_t value = 0;
  size_t period = 4;
  if (poison == Poison::ones) {
    value = UINT64_MAX;
  } else if (poison == Poison::large) {
    value = 0x7b5d7a39 + step * 0x10001;
  } else if (poison == Poison::mild && is_float) {
    value = 0xc55dc539 + step * 0x10001;
  } else if (poison == Poison::mild) {
    value = 1021 - 2 * step;
    if (region.element > 1) period = region.element;
  }
  Pattern pattern{};
  for (size_t index = 0; index < pattern.size(); ++index) pattern[index] = value >> (index % period * 8);
  return pattern;
}

}  // namespace ocltst::memcheck
