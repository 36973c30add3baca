// The choices of a generator, which are the same on every machine. C++ leaves the order of arguments and
// operands open, so throw at most once in an expression.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <ocltst/sdk/random.hpp>

namespace ocltst::fuzz {

class Dice {
 public:
  // Dice of one seed and different names are unrelated.
  explicit Dice(uint64_t seed, std::string_view name = {}) : random_(seed, name) {}

  uint64_t bits() { return random_.next(); }

  // From 0 to `count` - 1.
  uint64_t below(uint64_t count) {
    if (count == 0) throw std::logic_error("the generator has nothing to choose from");
    return bits() % count;
  }
  // Both ends are included.
  template <class Integer>
  Integer between(Integer least, std::type_identity_t<Integer> most) {
    return random_.between<Integer>(least, most);
  }
  bool one_in(uint64_t count) { return below(count) == 0; }
  bool percent(uint64_t chance) { return below(100) < chance; }

  template <class Range>
  const auto& pick(const Range& values) {
    return *std::next(std::begin(values), static_cast<std::ptrdiff_t>(below(std::size(values))));
  }
  template <class T>
  T pick(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }
  // An index, each as likely as its weight.
  size_t weighted(std::span<const unsigned> weights) {
    uint64_t total = 0;
    for (const unsigned weight : weights) total += weight;
    size_t index = 0;
    for (uint64_t left = below(total); left >= weights[index]; ++index) left -= weights[index];
    return index;
  }
  size_t weighted(std::initializer_list<unsigned> weights) {
    return weighted(std::span(weights.begin(), weights.size()));
  }
  template <class Range>
  void shuffle(Range& values) {
    for (size_t left = std::size(values); left > 1; --left) std::swap(values[left - 1], values[below(left)]);
  }

 private:
  Random random_;
};

}  // namespace ocltst::fuzz
