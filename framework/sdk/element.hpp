// Describes the types that tests keep in buffers, so that the code that compares and draws them is no
// template.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <optional>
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

// A scalar or vector type of OpenCL C.
struct ElementType {
  enum Kind : uint8_t { kUnsigned, kSigned, kFloat };
  static constexpr std::array<size_t, 6> kWidths{1, 2, 3, 4, 8, 16};

  // The reverse of name().
  static std::optional<ElementType> named(std::string_view text);

  Kind kind = kUnsigned;
  size_t lane_size = 1;
  size_t lanes = 1;

  bool operator==(const ElementType&) const = default;
  constexpr bool is_float() const { return kind == kFloat; }
  constexpr bool is_signed() const { return kind == kSigned; }
  constexpr ElementType vector(size_t width) const { return {kind, lane_size, width}; }
  constexpr ElementType lane() const { return vector(1); }
  // A vector of three takes the room of four.
  constexpr size_t size() const { return lane_size * (lanes == 3 ? 4 : lanes); }
  // Of one lane.
  constexpr int bits() const { return static_cast<int>(8 * lane_size); }
  constexpr uint64_t lane_mask() const { return UINT64_MAX >> (64 - bits()); }
  constexpr uint64_t sign_bit() const { return lane_mask() / 2 + 1; }

  // As OpenCL C spells it: "uint", "float4".
  std::string name() const {
    // Without the remainder, GCC 14 warns of a size of 0.
    const std::string scalar = kNames[kind][std::countr_zero(lane_size) % 4];
    return lanes == 1 ? scalar : scalar + std::to_string(lanes);
  }

 private:
  static constexpr const char* kNames[3][4] = {{"uchar", "ushort", "uint", "ulong"},
                                               {"char", "short", "int", "long"},
                                               {"", "half", "float", "double"}};
};

inline std::optional<ElementType> ElementType::named(std::string_view text) {
  for (const Kind each : {kUnsigned, kSigned, kFloat}) {
    for (size_t power = each == kFloat ? 1 : 0; power < 4; ++power) {
      if (!text.starts_with(kNames[each][power])) continue;
      for (const size_t width : kWidths) {
        if (const ElementType type{each, size_t{1} << power, width}; type.name() == text) return type;
      }
    }
  }
  return std::nullopt;
}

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
