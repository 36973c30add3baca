#include <ocltst/clc/built_ins.hpp>

#include "function_test.hpp"

namespace {

// The module half has these functions for its type.
constexpr std::array kWideReals{kFloat, kDouble};
constexpr std::array kSignedIntegers{kChar, kShort, kInt, kLong};

Function relation(const char* name, size_t arity) {
  return {name, kWideReals, at_widths(kAllWidths, [=](Type type) {
            return Call{call_text(name, arity), relational_of(type), std::vector(arity, type),
                        like_built_in(name, arity, type)};
          })};
}

// No top bit is set, or all are; or the same but for one lane; or any are.
void few_or_most_top_bits(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  Value& x = arguments[0];
  const size_t odd_lane = item / 2 % (x.type.lanes + 2);
  edges_then_random(arguments, item, random);
  for (size_t i = 0; i < x.type.lanes && odd_lane <= x.type.lanes; ++i) {
    const bool is_set = (item % 2 == 1) != (i == odd_lane);
    x.set_lane(i, is_set ? x.bits[i] | x.type.sign_bit() : x.bits[i] & ~x.type.sign_bit());
  }
}

Function over_lanes(const char* name) {
  return {name, kSignedIntegers, at_widths(kAllWidths, [=](Type type) {
            const auto reference = [row = find_built_in(name, 1, type)](const Place& at) -> Wanted {
              return (*row)(at.arguments, at.device)->lane(0);
            };
            return Call{call_text(name, 1), kInt, {type}, reference, few_or_most_top_bits};
          })};
}

Function selection(const char* label, const std::string& text, Type (*mask_of)(Type)) {
  return {label, kAllScalars, at_widths(kAllWidths, [=](Type type) {
            return Call{text, type, {type, type, mask_of(type)}, like_built_in("select", 3, type)};
          })};
}

std::vector<Function> relational_functions() {
  return {relation("isequal", 2),
          relation("isnotequal", 2),
          relation("isgreater", 2),
          relation("isgreaterequal", 2),
          relation("isless", 2),
          relation("islessequal", 2),
          relation("islessgreater", 2),
          relation("isordered", 2),
          relation("isunordered", 2),
          relation("isfinite", 1),
          relation("isinf", 1),
          relation("isnan", 1),
          relation("isnormal", 1),
          relation("signbit", 1),
          over_lanes("any"),
          over_lanes("all"),
          {"bitselect", kAllScalars,
           at_widths(kAllWidths,
                     [](Type type) {
                       return Call{call_text("bitselect", 3),
                                   type,
                                   {type, type, type},
                                   like_built_in("bitselect", 3, type)};
                     })},
          selection("select_signed", call_text("select", 3), signed_of),
          selection("select_unsigned", call_text("select", 3), unsigned_of)};
}
const ocltst::Register<TestOfTable<relational_functions>> relational_test(
    "Relational", {.rule = "OpenCL C, section 6.15.6: a relational function gives 1 for true in a scalar and "
                           "-1 in a vector, and nothing is ordered with a NaN. A vector's mask counts by its "
                           "top bits, and a scalar's by being other than 0."});

// At every width, and then with a scalar beside a vector.
CallsOf of_two_operands(const char* sign, const std::function<Reference(Type)>& reference) {
  return [=](Type lane) {
    const auto with = [&](Type vector, Type x, Type y) {
      return Call{fmt::format("*r = x {} y", sign), relational_of(vector), {x, y}, reference(vector)};
    };
    Calls calls = at_widths(kAllWidths, [&](Type type) { return with(type, type, type); })(lane);
    const Type vector = lane.vector(4);
    calls.push_back(lane.is_signed() ? with(vector, lane, vector) : with(vector, vector, lane));
    return calls;
  };
}

Function comparison(const char* label, const char* sign) {
  return {label, kAllScalars, of_two_operands(sign, [=](Type type) { return like_built_in(sign, 2, type); })};
}

// `holds` is given how many operands are other than 0.
Reference logical(Type type, bool (*holds)(int)) {
  return [=](const Place& at) -> Wanted {
    int count = 0;
    for (size_t a = 0; a < at.arguments.size(); ++a) {
      const Exact value = value_of(type, at[a]);
      if (!at.device.holds(type, value)) return Open{};
      count += value != 0;
    }
    return Wide{!holds(count) ? 0 : type.lanes == 1 ? 1 : -1};
  };
}

std::vector<Function> relational_operators() {
  const auto both = [](Type type) { return logical(type, [](int count) { return count == 2; }); };
  const auto either = [](Type type) { return logical(type, [](int count) { return count > 0; }); };
  const auto negation = [](Type type) {
    return Call{"*r = !x", relational_of(type), {type}, logical(type, [](int count) { return count == 0; })};
  };
  return {comparison("equal", "=="),
          comparison("not_equal", "!="),
          comparison("less", "<"),
          comparison("less_equal", "<="),
          comparison("greater", ">"),
          comparison("greater_equal", ">="),
          {"and", kIntegers, of_two_operands("&&", both)},
          {"and", kReals, of_two_operands("&&", both), 120},
          {"or", kIntegers, of_two_operands("||", either)},
          {"or", kReals, of_two_operands("||", either), 120},
          {"not", kIntegers, at_widths(kAllWidths, negation)},
          {"not", kReals, at_widths(kAllWidths, negation), 120},
          selection("ternary", "*r = z ? y : x", signed_of)};
}
const ocltst::Register<TestOfTable<relational_operators>> operator_test(
    "Operator", {.rule = "OpenCL C, section 6.5: a relational, equality or logical operator gives 1 for true "
                         "in a scalar and -1 in a vector. A vector condition of ?: counts by its top bits."});

}  // namespace
