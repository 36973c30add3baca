#include "lane.hpp"

#include <cstring>

std::string Lane::vector_name(size_t width) const {
  return ocltst::ElementType{type.kind, type.lane_size, width}.name();
}

void Lane::make_normal(ocltst::Bytes& bytes) const {
  if (!is_float()) return;
  for (size_t top = size() - 1; top < bytes.size(); top += size()) bytes[top] = (bytes[top] & 0x9f) | 0x20;
}

ocltst::Bytes Lane::pack(const std::vector<Wide>& values) const {
  ocltst::Bytes bytes(values.size() * size());
  for (size_t i = 0; i < values.size(); ++i) std::memcpy(&bytes[i * size()], &values[i], size());
  return bytes;
}

std::vector<Wide> Lane::unpack(const ocltst::Bytes& bytes) const {
  std::vector<Wide> values(bytes.size() / size());
  for (size_t i = 0; i < values.size(); ++i) {
    std::memcpy(&values[i], &bytes[i * size()], size());
    values[i] = wrap(values[i]);
  }
  return values;
}

Wide Lane::draw(ocltst::Random& random) const {
  const Wide value = wrap(random.next());
  return random.next() % 2 ? value : value >> random.next() % bits();
}
