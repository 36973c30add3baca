// Seeded data that is the same with every compiler and standard library.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <vector>

#include "element.hpp"

namespace ocltst {

// SplitMix64. For one thread at a time.
class Random {
 public:
  explicit Random(uint64_t seed, std::string_view name = {});

  uint64_t next();

  // Integers take any value. Floating-point lanes are normal numbers of any size and sign.
  template <Element T>
  std::vector<T> values(size_t count) {
    std::vector<T> drawn(count);
    draw(element_type<T>, drawn.data(), count);
    return drawn;
  }

  // Each lane is from `least` to `most`, both included.
  template <Element T>
  std::vector<T> values(size_t count, LaneOf<T> least, LaneOf<T> most) {
    std::vector<T> drawn(count);
    draw_between(element_type<T>, drawn.data(), count, least, most);
    return drawn;
  }

  template <Scalar T>
  T between(T least, std::type_identity_t<T> most) {
    T drawn{};
    draw_between(element_type<T>, &drawn, 1, least, most);
    return drawn;
  }

 private:
  void draw(ElementType type, void* out, size_t count);
  void draw_integers(ElementType type, void* out, size_t count, uint64_t least, uint64_t most, bool ordered);
  void draw_reals(ElementType type, void* out, size_t count, double least, double most);

  template <class Lane>
  void draw_between(ElementType type, void* out, size_t count, Lane least, Lane most) {
    if constexpr (std::is_floating_point_v<Lane>) {
      draw_reals(type, out, count, least, most);
    } else {
      draw_integers(type, out, count, least, most, least <= most);
    }
  }

  uint64_t state_;
};

}  // namespace ocltst
