// Describes the types that tests keep in buffers, so that the code that compares and draws them is no
// template.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ocltst {

using Bytes = std::vector<uint8_t>;

// Every byte of an output starts as this.
inline constexpr uint8_t kPoison = 0xa5;

// Host memory for a call to write to.
template <class T = uint8_t>
  requires std::is_trivially_copyable_v<T>
std::vector<T> poisoned(size_t count) {
  T poison;
  std::memset(static_cast<void*>(&poison), kPoison, sizeof(T));
  return std::vector<T>(count, poison);
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> && sizeof(T) <= 8;

// cl_float4 and its kin.
template <class T>
concept Vector = std::is_union_v<T> && Scalar<std::remove_extent_t<decltype(T::s)>>;

template <class T>
concept Element = Scalar<T> || Vector<T>;

// A std::vector, std::array or std::span.
template <class R>
concept Sequence = !std::is_convertible_v<R, std::string_view> && requires(const R& values) {
  *values.data();
  values.size();
};

template <Sequence R>
using ValueOf = std::remove_cvref_t<decltype(*std::declval<const R&>().data())>;

namespace detail {

template <class T>
struct Lane {
  using type = T;
};
template <Vector T>
struct Lane<T> {
  using type = std::remove_extent_t<decltype(T::s)>;
};

}  // namespace detail

// cl_float for both cl_float4 and cl_float.
template <class T>
using LaneOf = typename detail::Lane<T>::type;

struct ElementType {
  enum Kind : uint8_t { kUnsigned, kSigned, kFloat };

  Kind kind = kUnsigned;
  size_t lane_size = 1;
  size_t lanes = 1;

  constexpr size_t size() const { return lane_size * lanes; }
  // As OpenCL C spells it: "uint", "float4".
  std::string name() const;
};

template <Element T>
inline constexpr ElementType element_type{std::is_floating_point_v<LaneOf<T>> ? ElementType::kFloat
                                          : std::is_signed_v<LaneOf<T>>       ? ElementType::kSigned
                                                                              : ElementType::kUnsigned,
                                          sizeof(LaneOf<T>), sizeof(T) / sizeof(LaneOf<T>)};

// A parameter that takes a sequence or a list in braces.
template <class T>
struct View {
  View(const T* first, size_t size) : data(first), count(size) {}
  View(std::initializer_list<T> values) : View(values.begin(), values.size()) {}
  template <Sequence R>
  View(const R& values) : View(values.data(), values.size()) {}

  const T* data;
  size_t count;
};

}  // namespace ocltst
