// A few lines of a kernel that compute r from x, y, z and w, and what r must be.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <ocltst/clc/arithmetic.hpp>
#include <ocltst/clc/value.hpp>

namespace clc {

inline constexpr std::string_view kArgumentNames = "xyzw";

// One lane of one work-item's result.
struct Place {
  // The same lane of an argument.
  Wide operator[](size_t argument) const { return arguments[argument].lane(lane); }

  std::span<const Value> arguments;
  size_t lane;
  size_t item, items, group_size;
  Arithmetic device;
};

// The result is undefined, or up to the device.
struct Open {};

// A floating-point result, in which the sign of a zero does not count. An error above `advised` only warns.
struct Near {
  Exact value;
  Exact error = 0;
  Exact advised = error;
};

// A Wide is the very lane, but for a NaN, which stands for any.
using Wanted = std::variant<Open, Wide, Near>;
using Reference = std::function<Wanted(const Place&)>;

// Fills in one work-item's arguments, which come with their types.
using Draw = std::function<void(std::span<Value> arguments, size_t item, ocltst::Random& random)>;

// The first 256 work-items bring every pair of 16 edge values to every lane. The others get random bits, and
// often a y that is x or its neighbour.
void edges_then_random(std::span<Value> arguments, size_t item, ocltst::Random& random);

struct Call {
  std::string text;
  Type result;
  std::vector<Type> parameters;
  Reference reference;
  Draw draw = edges_then_random;
  std::string definitions{};  // What the text needs outside the kernel.
};

}  // namespace clc
