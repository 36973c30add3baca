// The ways in which a test varies. It has a sub-test for each combination, the last axis varying fastest.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <ocltst/sdk/detail/instance.hpp>

#include "element.hpp"

namespace ocltst {
namespace detail {

std::string number_text(int64_t value);
std::string number_text(uint64_t value);
std::string number_text(float value);
std::string number_text(double value);

template <class T>
concept SelfLabelled =
    Scalar<T> || std::is_same_v<T, ElementType> || std::is_convertible_v<T, std::string_view> ||
    requires(const T& value) { std::string(value.label); };

template <SelfLabelled T>
std::string label_of(const char* axis, const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return std::string(value ? "" : "no_") + axis;
  } else if constexpr (std::is_floating_point_v<T>) {
    return axis + number_text(value);
  } else if constexpr (std::is_integral_v<T>) {
    return axis + number_text(std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>{value});
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return std::string(value);
  } else if constexpr (std::is_same_v<T, ElementType>) {
    return value.name();
  } else {
    return std::string(value.label);
  }
}

// What Axis::with() gives to a Block.
struct [[nodiscard]] OtherValues {};

// An axis's place in its test.
class AxisSlot {
 public:
  struct Use {
    std::vector<std::string>* labels = nullptr;  // To be filled, when the test is being listed.
    std::optional<size_t> position;              // The value to take, if any.
  };

  AxisSlot(Instance* test, const char* name);
  Use first_values(size_t count) const;
  Use next_values(size_t count) const;
  const char* name() const { return name_; }

 private:
  Record& record_;
  const char* name_;
  size_t index_;
};

}  // namespace detail

// A value of an axis: `4`, or with a label of its own, `{"copy", Mode::kCopy}`.
template <class T>
struct Labelled {
  template <std::convertible_to<T> U>
    requires detail::SelfLabelled<T>
  Labelled(const U& plain) : value(plain) {}
  Labelled(std::string_view text, T labelled) : label(text), has_label(true), value(std::move(labelled)) {}

  // Not an optional: GCC 12 warns, wrongly, where an empty one is copied.
  std::string label;
  bool has_label = false;
  T value;
};

// `count` values, of which a sub-test makes only its own, by calling `make(position)`.
template <class Make>
struct Generated {
  size_t size() const { return count; }
  auto operator[](size_t position) const { return make(position); }

  size_t count;
  Make make;
};

template <class Make>
Generated<Make> generate(size_t count, Make make) {
  return {count, std::move(make)};
}

// first, first + 1, ..., end - 1
inline auto range(int64_t first, int64_t end) {
  return generate(end > first ? end - first : 0,
                  [first](size_t position) { return first + static_cast<int64_t>(position); });
}

// The values are a list in braces, an array, a vector, range() or generate().
template <class T>
class Axis {
  using List = std::initializer_list<Labelled<T>>;

 public:
  Axis(Instance* test, const char* name, List values) : slot_(test, name) {
    take(slot_.first_values(values.size()), values.begin(), values.size());
  }
  template <class Values>
  Axis(Instance* test, const char* name, const Values& values) : slot_(test, name) {
    take<std::decay_t<const Values>>(slot_.first_values(std::size(values)), values, std::size(values));
  }

  const T& operator*() const { return chosen_->value; }
  const T* operator->() const { return &chosen_->value; }
  std::string label() const { return label_of(*chosen_); }

  // This axis's values in a Block.
  detail::OtherValues with(List values) {
    take(slot_.next_values(values.size()), values.begin(), values.size());
    return {};
  }
  template <class Values>
  detail::OtherValues with(const Values& values) {
    take<std::decay_t<const Values>>(slot_.next_values(std::size(values)), values, std::size(values));
    return {};
  }

 private:
  // An array comes as a pointer: GCC 12 merges the copies for two lengths, and then warns of bounds.
  template <class Values>
  void take(detail::AxisSlot::Use use, const Values& values, size_t count) {
    if (use.position) chosen_.emplace(values[*use.position]);
    for (size_t i = 0; use.labels && i < count; ++i) use.labels->push_back(label_of(values[i]));
  }

  std::string label_of(const Labelled<T>& entry) const {
    if constexpr (detail::SelfLabelled<T>) {
      if (!entry.has_label) return detail::label_of(slot_.name(), entry.value);
    }
    return entry.label;
  }

  detail::AxisSlot slot_;
  std::optional<Labelled<T>> chosen_;
};

// An axis of element types, labelled as OpenCL C spells them.
template <Element... Types>
class TypeAxis : public Axis<ElementType> {
 public:
  TypeAxis(Instance* test, const char* name) : Axis(test, name, labelled<Types...>()) {}
  // Starts with only the first `count` types, which leaves the others to a later Block.
  TypeAxis(Instance* test, const char* name, size_t count)
      : Axis(test, name, generate(count, [](size_t i) { return labelled<Types...>().at(i); })) {}

  template <class... Some>
  detail::OtherValues with() {
    static_assert((kListed<Some> && ...), "a Block takes only types that the TypeAxis lists");
    return Axis::with(labelled<Some...>());
  }

  // Calls `[&]<class T>() { ... }` with the sub-test's type.
  template <class Body>
  void visit(Body body) const {
    const std::string name = label();
    (void)((name == element_type<Types>.name() && (body.template operator()<Types>(), true)) || ...);
  }

 private:
  template <class T>
  static constexpr bool kListed = (std::is_same_v<T, Types> || ...);

  template <class... Some>
  static std::vector<Labelled<ElementType>> labelled() {
    return {{element_type<Some>.name(), element_type<Some>}...};
  }
};

// More sub-tests, numbered after all earlier ones: `Block more{this, size.with({7, 9})};`. The axes that it
// does not name have the values that they were declared with.
class Block {
 public:
  template <std::same_as<detail::OtherValues>... More>
  Block(Instance* test, detail::OtherValues /*first*/, More... /*more*/) {
    append_to(test);
  }

 private:
  static void append_to(Instance* test);
};

}  // namespace ocltst
