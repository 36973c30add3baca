#include "types.hpp"

#include <cstring>

#include <ocltst/sdk/lane_bits.hpp>

namespace clc {

ocltst::Bytes pack(Type type, const std::vector<Wide>& lanes) {
  const size_t size = type.lane_size;
  ocltst::Bytes bytes(lanes.size() * size);
  for (size_t i = 0; i < lanes.size(); ++i) std::memcpy(&bytes[i * size], &lanes[i], size);
  return bytes;
}

std::vector<Wide> unpack(Type type, const ocltst::Bytes& bytes) {
  std::vector<Wide> lanes(bytes.size() / type.lane_size);
  for (size_t i = 0; i < lanes.size(); ++i)
    lanes[i] = wrap(type, ocltst::load_lane(type, &bytes[i * type.lane_size]));
  return lanes;
}

void make_normal(Type type, ocltst::Bytes& bytes) {
  if (!type.is_float()) return;
  for (size_t top = type.lane_size - 1; top < bytes.size(); top += type.lane_size) {
    bytes[top] = (bytes[top] & 0x9f) | 0x20;
  }
}

}  // namespace clc
