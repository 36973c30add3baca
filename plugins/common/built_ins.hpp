// The operators and built-in functions of OpenCL C whose results are exact, with their host references.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "arithmetic.hpp"
#include "value.hpp"

namespace clc {

// One lane of each argument.
struct Operands {
  Type type;  // Of the first argument, with all its lanes.
  Wide x = 0, y = 0, z = 0;
  Arithmetic device{};
};

// Nothing if the result is undefined, up to the device, or allowed an error.
using Outcome = std::optional<Wide>;

struct BuiltIn {
  // The types of its first argument.
  enum Domain {
    kAnyInteger,
    kSignedInteger,
    k24Bits,           // int and uint
    kHasWiderType,     // Integers of up to 32 bits.
    kPromotedInteger,  // No scalar narrower than int, which an operator would convert first.
    kAnyReal,
    kAnyType,
  };

  // How its other types follow from that one.
  enum Shape {
    kUniform,
    kGivesUnsigned,
    kGivesTruth,   // 1 for a scalar, and all bits in a vector's lane.
    kJoinsHalves,  // upsample
    kTakesMask,    // The last argument is an integer of the lanes' size.
    kTakesInt,     // The last argument is made of ints.
    kAnyLane,      // An int: whether the reference holds for some lane.
    kEveryLane,    // The same, for all.
  };

  bool is_operator() const { return name[0] < 'a' || name[0] > 'z'; }
  bool takes(Type first) const;
  Type parameter(Type first, size_t index) const;
  Type result(Type first) const;

  // One lane of the result. A NaN stands for any NaN.
  Outcome lane(const Operands& operands) const;
  // After the first, a scalar may stand for a vector. Throws std::invalid_argument for other types than those
  // above. No two operations may be contracted, so a kernel needs "#pragma OPENCL FP_CONTRACT OFF".
  std::optional<Value> operator()(std::span<const Value> arguments, const Arithmetic& device) const;

  std::string_view name;  // "mad_sat", "<<"
  size_t arity;
  Domain domain;
  Outcome (*reference)(const Operands&);
  Shape shape = kUniform;
  int since = 100;  // The version of OpenCL C.
};

// A name has several rows where integers and floating point differ, or its arity does.
const std::vector<BuiltIn>& built_ins();

// Null if there is none.
const BuiltIn* find_built_in(std::string_view name, size_t arity, Type first);

}  // namespace clc
