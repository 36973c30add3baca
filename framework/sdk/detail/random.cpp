#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <ocltst/sdk/random.hpp>

namespace ocltst {
namespace {

template <class Lane, class Draw>
void draw_each(void* out, size_t count, Draw draw) {
  for (size_t i = 0; i < count; ++i) {
    const auto lane = static_cast<Lane>(draw());
    std::memcpy(static_cast<char*>(out) + i * sizeof(Lane), &lane, sizeof(Lane));
  }
}

template <class Draw>
void draw_bits(ElementType type, void* out, size_t count, Draw draw) {
  switch (type.lane_size) {
    case 1:
      return draw_each<uint8_t>(out, count * type.lanes, draw);
    case 2:
      return draw_each<uint16_t>(out, count * type.lanes, draw);
    case 4:
      return draw_each<uint32_t>(out, count * type.lanes, draw);
    default:
      return draw_each<uint64_t>(out, count * type.lanes, draw);
  }
}

}  // namespace

Random::Random(uint64_t seed, std::string_view name) : state_(seed) {
  for (const unsigned char letter : name) state_ = next() ^ letter;
}

uint64_t Random::next() {
  uint64_t bits = state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

void Random::draw(ElementType type, void* out, size_t count) {
  if (type.kind != ElementType::kFloat) return draw_bits(type, out, count, [&] { return next(); });
  const uint64_t exponent = type.lane_size == 4 ? 0x7f800000 : 0x7ff0000000000000;
  draw_bits(type, out, count, [&] {
    uint64_t bits = next();
    while ((bits & exponent) == 0 || (bits & exponent) == exponent) bits = next();
    return bits;
  });
}

void Random::draw_integers(ElementType type, void* out, size_t count, uint64_t least, uint64_t most,
                           bool ordered) {
  if (!ordered) throw std::invalid_argument("the range of a random value is empty");
  const __uint128_t choices = __uint128_t{most - least} + 1;
  draw_bits(type, out, count, [&] { return least + static_cast<uint64_t>(next() * choices >> 64); });
}

void Random::draw_reals(ElementType type, void* out, size_t count, double least, double most) {
  if (!(least <= most)) throw std::invalid_argument("the range of a random value is empty");
  // An explicit fma, since a compiler may or may not fuse a product and a sum. Halves cannot overflow.
  const double radius = std::fma(most, 0.5, least * -0.5);
  const double middle = std::fma(most, 0.5, least * 0.5);
  const auto draw_real = [&] {
    const double signed_unit = static_cast<double>(static_cast<int64_t>(next()) >> 10) * 0x1p-53;
    return std::clamp(std::fma(signed_unit, radius, middle), least, most);
  };
  if (type.lane_size == 4) {
    draw_each<float>(out, count * type.lanes, draw_real);
  } else {
    draw_each<double>(out, count * type.lanes, draw_real);
  }
}

}  // namespace ocltst
