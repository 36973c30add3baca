// The SPIR-V specification's instructions that compute a value, each in a module of its own, at several
// widths and with lanes of every size. Their precision is that of the environment's "OpenCL Numerical
// Compliance".
#include <ocltst/base/text.hpp>
#include <ocltst/batch/draws.hpp>
#include <ocltst/batch/references.hpp>
#include <ocltst/clc/conversions.hpp>

#include "il_test.hpp"

namespace {

using namespace clc;
using Calls = std::vector<Call>;
using Types = std::vector<Type>;

Types retyped(Types types, Type (*change)(Type)) {
  std::ranges::transform(types, types.begin(), change);
  return types;
}

// The sign is only for the reference.
const Types kUnsignedTypes{
    kUchar, kUshort, kUint, kUlong, kUchar.vector(16), kUshort.vector(8), kUint.vector(3), kUlong.vector(2)};
const Types kSignedTypes = retyped(kUnsignedTypes, signed_of);
const Types kRealTypes{kHalf, kFloat, kDouble, kHalf.vector(4), kFloat.vector(3), kDouble.vector(2)};
const Types kRealVectors(kRealTypes.begin() + 3, kRealTypes.end());

struct Instruction {
  std::string label;
  Calls calls;
  const char* extension = nullptr;
};

// In `text`, %T is the type of x, %R that of the result, and %boolN has as many lanes as x.
Call call_of(std::string_view text, Type result, const Types& parameters, const Reference& reference,
             const Draw& draw = edges_then_random) {
  using ocltst::base::replaced;
  const Type type = parameters[0];
  const std::string lanes = type.lanes == 1 ? "" : std::to_string(type.lanes);
  const std::string filled = replaced(replaced(text, "%T", fmt::format("%{}", type.name())), "%R",
                                      fmt::format("%{}", result.name()));
  return {replaced(filled, "%boolN", fmt::format("%bool{}", lanes)), result, parameters, reference, draw};
}

template <class Make>
Instruction for_types(std::string label, const Types& types, Make make) {
  Instruction row{std::move(label), {}};
  for (const Type& type : types) row.calls.push_back(make(type));
  return row;
}

std::string_view operands(size_t arity) { return std::string_view("%x %y %z %w").substr(0, 3 * arity - 1); }

Instruction uniform(const char* op, size_t arity, const Types& types, const Reference& reference,
                    const Draw& draw = edges_then_random) {
  return for_types(op, types, [&](Type type) {
    return call_of(fmt::format("%r = {} %T {}", op, operands(arity)), type, Types(arity, type), reference,
                   draw);
  });
}

Instruction of_integers(const char* op, const Types& types, Wide (*function)(Wide x, Wide y),
                        const Draw& draw = edges_then_random) {
  return uniform(op, 2, types, [=](const Place& at) { return function(at[0], at[1]); }, draw);
}

// The same function of OpenCL C, for one lane.
Reference like_scalar(std::string_view name, size_t arity) {
  return [=](const Place& at) { return like_built_in(name, arity, at.arguments[0].type.lane())(at); };
}

// Behaviour is undefined for a division by 0, and for one that overflows.
void divisible(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  edges_then_random(arguments, item, random);
  const auto& [x, y] = std::tie(arguments[0], arguments[1]);
  for (size_t i = 0; i < y.type.lanes; ++i) {
    if (y.lane(i) == 0 || !fits(x.type, x.lane(i) / y.lane(i))) y.set_lane(i, 7);
  }
}

void shift_within_lane(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  edges_then_random(arguments, item, random);
  fill_lanes(arguments[1], [&] { return random.next() % arguments[1].type.bits(); });
}

// Each gives a struct of the result's low and high half.
Instruction extended(const char* op, const Types& types, Wide (*whole)(Wide x, Wide y, int bits)) {
  Instruction row{op, {}};
  for (const Type& type : types) {
    for (const int member : {0, 1}) {
      row.calls.push_back(call_of(
          fmt::format(
              "%halves = OpTypeStruct %T %T\n%both = {} %halves %x %y\n%r = OpCompositeExtract %T %both {}",
              op, member),
          type, {type, type},
          [=](const Place& at) { return whole(at[0], at[1], type.bits()) >> member * type.bits(); }));
    }
  }
  return row;
}

// Two ulongs multiply to more than a Wide holds, but its bits are right.
Wide whole_product(Wide x, Wide y) {
  __extension__ using Unsigned = unsigned __int128;
  return Wide(Unsigned(x) * Unsigned(y));
}

std::vector<Instruction> integer_instructions() {
  const Types &u = kUnsignedTypes, &s = kSignedTypes;
  const auto product = [](Wide x, Wide y, int /*bits*/) { return whole_product(x, y); };
  return {
      of_integers("OpIAdd", u, [](Wide x, Wide y) { return x + y; }),
      of_integers("OpISub", u, [](Wide x, Wide y) { return x - y; }),
      of_integers("OpIMul", u, whole_product),
      uniform("OpSNegate", 1, s, [](const Place& at) { return -at[0]; }),
      of_integers(
          "OpUDiv", u, [](Wide x, Wide y) { return x / y; }, divisible),
      of_integers(
          "OpSDiv", s, [](Wide x, Wide y) { return x / y; }, divisible),
      of_integers(
          "OpUMod", u, [](Wide x, Wide y) { return x % y; }, divisible),
      of_integers(
          "OpSRem", s, [](Wide x, Wide y) { return x % y; }, divisible),
      of_integers(
          "OpSMod", s, [](Wide x, Wide y) { return (x % y + y) % y; }, divisible),
      extended("OpIAddCarry", u, [](Wide x, Wide y, int /*bits*/) { return x + y; }),
      extended("OpISubBorrow", u,
               [](Wide x, Wide y, int bits) { return x - y + (Wide{x < y} << (bits + 1)); }),
      extended("OpUMulExtended", u, product),
      extended("OpSMulExtended", s, product),
      of_integers(
          "OpShiftLeftLogical", u, [](Wide x, Wide y) { return x << y; }, shift_within_lane),
      of_integers(
          "OpShiftRightLogical", u, [](Wide x, Wide y) { return x >> y; }, shift_within_lane),
      of_integers(
          "OpShiftRightArithmetic", s, [](Wide x, Wide y) { return x >> y; }, shift_within_lane),
      of_integers("OpBitwiseAnd", u, [](Wide x, Wide y) { return x & y; }),
      of_integers("OpBitwiseOr", u, [](Wide x, Wide y) { return x | y; }),
      of_integers("OpBitwiseXor", u, [](Wide x, Wide y) { return x ^ y; }),
      uniform("OpNot", 1, u, [](const Place& at) { return ~at[0]; }),
      uniform("OpBitCount", 1, u, like_scalar("popcount", 1)),
  };
}

Exact real_at(const Place& at, size_t argument) {
  return value_of(at.arguments[argument].type, at[argument]);
}

// Sums of their products are exact, and x is no multiple of y.
void small_reals(std::span<Value> arguments, size_t /*item*/, ocltst::Random& random) {
  for (Value& value : arguments) {
    const double fraction = &value == arguments.data() ? 0.5 : 0;
    fill_lanes(value, [&] {
      return rounded(value.type, (random.between(1, 9) + fraction) * (random.next() % 2 ? 1 : -1));
    });
  }
}

std::vector<Instruction> real_instructions() {
  const auto quotient = [](const Place& at) -> Wanted {
    const Type type = at.arguments[0].type.lane();
    const Exact value = real_at(at, 0) / real_at(at, 1);
    if (type == kDouble) return like_scalar("/", 2)(at);
    return Near{value, (at.device.embedded ? 3 : type == kHalf ? 1 : 2.5) * ulp_at(type, value)};
  };
  const auto remainder = [](const Place& at) { return Near{std::fmod(real_at(at, 0), real_at(at, 1))}; };
  const auto modulus = [](const Place& at) {
    const Exact y = real_at(at, 1);
    return Near{std::fmod(std::fmod(real_at(at, 0), y) + y, y)};
  };
  const auto dot = [](const Place& at) {
    const auto& [x, y] = std::tie(at.arguments[0], at.arguments[1]);
    Exact sum = 0;
    for (size_t i = 0; i < x.type.lanes; ++i)
      sum += value_of(x.type, x.lane(i)) * value_of(y.type, y.lane(i));
    return Near{sum};
  };
  return {
      uniform("OpFAdd", 2, kRealTypes, like_scalar("+", 2)),
      uniform("OpFSub", 2, kRealTypes, like_scalar("-", 2)),
      uniform("OpFMul", 2, kRealTypes, like_scalar("*", 2)),
      uniform("OpFNegate", 1, kRealTypes, like_scalar("-", 1)),
      uniform("OpFDiv", 2, kRealTypes, quotient, moderate_reals),
      uniform("OpFRem", 2, kRealTypes, remainder, small_reals),
      uniform("OpFMod", 2, kRealTypes, modulus, small_reals),
      for_types("OpVectorTimesScalar", kRealVectors,
                [](Type type) {
                  return call_of("%r = OpVectorTimesScalar %T %x %y", type, {type, type.lane()},
                                 like_scalar("*", 2));
                }),
      for_types("OpDot", kRealVectors,
                [&](Type type) {
                  return call_of("%r = OpDot %R %x %y", type.lane(), {type, type}, dot, small_reals);
                }),
  };
}

// `text` defines %holds, which becomes 1 or 0.
Instruction truth(const char* op, const std::string& text, size_t arity, const Types& types,
                  const Reference& reference) {
  return for_types(op, types, [&](Type type) {
    return call_of(text + "\n%r = OpSelect %R %holds %R_1 %R_0", kUint.vector(type.lanes), Types(arity, type),
                   reference);
  });
}

Instruction test_of(const char* op, size_t arity, const Types& types, const Reference& reference) {
  return truth(op, fmt::format("%holds = {} %boolN {}", op, operands(arity)), arity, types, reference);
}

// `holds_if` has those of < = > ? for which it is true, where ? is for no order.
Instruction comparison(const char* op, const Types& types, std::string_view holds_if) {
  return test_of(op, 2, types, [=](const Place& at) -> Wanted {
    const Exact x = real_at(at, 0), y = real_at(at, 1);
    if (!at.device.holds(at.arguments[0].type, x) || !at.device.holds(at.arguments[0].type, y)) return Open{};
    return Wide{holds_if.find(x < y ? '<' : x == y ? '=' : x > y ? '>' : '?') != holds_if.npos};
  });
}

// Of whether x and y are below 128.
constexpr const char* kTwoTruths = "%p = OpULessThan %boolN %x %T_128\n%q = OpULessThan %boolN %y %T_128";

// `table` has the results for false and false, false and true, and so on.
Instruction logic(const char* op, const char* of, std::array<int, 4> table) {
  return truth(op, fmt::format("{}\n%holds = {} %boolN {}", kTwoTruths, op, of), 2,
               {kUchar, kUchar.vector(4)},
               [=](const Place& at) { return Wide{table[2 * (at[0] < 128) + (at[1] < 128)]}; });
}

Instruction over_lanes(const char* op, bool (*holds)(size_t count, size_t lanes)) {
  return for_types(op, {kUchar.vector(2), kUchar.vector(3), kUchar.vector(4)}, [=](Type type) {
    return call_of(
        fmt::format("{}\n%holds = {} %bool %p\n%r = OpSelect %R %holds %R_1 %R_0", kTwoTruths, op), kUint,
        {type, type}, [=](const Place& at) {
          const auto lanes = std::span(at.arguments[0].bits).first(type.lanes);
          return Wide{holds(std::ranges::count_if(lanes, [](uint64_t x) { return x < 128; }), type.lanes)};
        });
  });
}

std::vector<Instruction> relational_instructions() {
  const Types &u = kUnsignedTypes, &s = kSignedTypes, &f = kRealTypes;
  return {
      comparison("OpIEqual", u, "="),
      comparison("OpINotEqual", u, "<>"),
      comparison("OpULessThan", u, "<"),
      comparison("OpULessThanEqual", u, "<="),
      comparison("OpUGreaterThan", u, ">"),
      comparison("OpUGreaterThanEqual", u, ">="),
      comparison("OpSLessThan", s, "<"),
      comparison("OpSLessThanEqual", s, "<="),
      comparison("OpSGreaterThan", s, ">"),
      comparison("OpSGreaterThanEqual", s, ">="),
      comparison("OpFOrdEqual", f, "="),
      comparison("OpFOrdNotEqual", f, "<>"),
      comparison("OpFOrdLessThan", f, "<"),
      comparison("OpFOrdLessThanEqual", f, "<="),
      comparison("OpFOrdGreaterThan", f, ">"),
      comparison("OpFOrdGreaterThanEqual", f, ">="),
      comparison("OpFUnordEqual", f, "=?"),
      comparison("OpFUnordNotEqual", f, "<>?"),
      comparison("OpFUnordLessThan", f, "<?"),
      comparison("OpFUnordLessThanEqual", f, "<=?"),
      comparison("OpFUnordGreaterThan", f, ">?"),
      comparison("OpFUnordGreaterThanEqual", f, ">=?"),
      comparison("OpLessOrGreater", f, "<>"),
      comparison("OpOrdered", f, "<=>"),
      comparison("OpUnordered", f, "?"),
      test_of("OpIsNan", 1, f, like_scalar("isnan", 1)),
      test_of("OpIsInf", 1, f, like_scalar("isinf", 1)),
      test_of("OpIsFinite", 1, f, like_scalar("isfinite", 1)),
      test_of("OpIsNormal", 1, f, like_scalar("isnormal", 1)),
      test_of("OpSignBitSet", 1, f, like_scalar("signbit", 1)),
      logic("OpLogicalEqual", "%p %q", {1, 0, 0, 1}),
      logic("OpLogicalNotEqual", "%p %q", {0, 1, 1, 0}),
      logic("OpLogicalOr", "%p %q", {0, 1, 1, 1}),
      logic("OpLogicalAnd", "%p %q", {0, 0, 0, 1}),
      logic("OpLogicalNot", "%p", {1, 1, 0, 0}),
      over_lanes("OpAny", [](size_t count, size_t /*lanes*/) { return count > 0; }),
      over_lanes("OpAll", [](size_t count, size_t lanes) { return count == lanes; }),
  };
}

using Pairs = std::vector<std::pair<Type, Type>>;

// After the edges come quarters, which tie, and numbers up to the limits of `to` and beyond.
Draw convertible_to(Type to) {
  return [=](std::span<Value> arguments, size_t item, ocltst::Random& random) {
    Value& x = arguments[0];
    if (!x.type.is_float() || item < 16)
      return edges_then_random(arguments, item < 16 ? item : SIZE_MAX, random);
    fill_lanes(x, [&] {
      return item % 2 ? rounded(x.type, random.between(-40, 40) / 4.0)
                      : real_between_powers(x.type, -2, to.bits() + 2, random);
    });
  };
}

Instruction conversion(const char* op, const Pairs& pairs, bool saturates,
                       Rounding rounding = Rounding::kDefault) {
  const std::string_view suffix = suffix_of(rounding);
  const bool by_decoration = saturates && !std::string_view(op).starts_with("OpSat");
  std::string text = fmt::format("%r = {} %R %x", op);
  if (by_decoration) text += "\nOpDecorate %r SaturatedConversion";
  if (!suffix.empty()) text += "\nOpDecorate %r FPRoundingMode " + ocltst::base::upper_case(suffix.substr(1));
  Instruction row{fmt::format("{}{}{}", op, by_decoration ? "_sat" : "", suffix), {}};
  for (const auto& [from, to] : pairs) {
    const auto reference = [from = from,
                            how = Conversion{to, saturates, rounding}](const Place& at) -> Wanted {
      // Unlike OpenCL C, SPIR-V says that an integer is cut short, and that a NaN saturates to 0.
      if (!from.is_float() && !how.to.is_float() && !how.saturates) return at[0];
      Arithmetic device = at.device;
      device.saturates_nan = true;
      return if_defined(how.lane(from, at[0], device));
    };
    row.calls.push_back(call_of(text, to, {from}, reference, convertible_to(to)));
  }
  return row;
}

// With the integers on either side made signed or not.
Pairs with_signs(Pairs pairs, bool first_is_signed, bool second_is_signed) {
  for (auto& [first, second] : pairs) {
    if (first_is_signed) first = signed_of(first);
    if (second_is_signed) second = signed_of(second);
  }
  return pairs;
}

std::vector<Instruction> conversion_instructions() {
  const Pairs to_integers{{kFloat, kUchar},
                          {kFloat, kUint},
                          {kFloat, kUlong},
                          {kDouble, kUint},
                          {kDouble, kUlong},
                          {kHalf, kUchar},
                          {kFloat.vector(4), kUshort.vector(4)}};
  const Pairs to_reals{{kUint, kFloat},   {kUlong, kFloat}, {kUlong, kDouble},
                       {kUchar, kDouble}, {kUshort, kHalf}, {kUint.vector(4), kFloat.vector(4)}};
  const Pairs reals{
      {kDouble, kFloat}, {kFloat, kHalf}, {kDouble, kHalf}, {kDouble.vector(2), kFloat.vector(2)}};
  const Pairs integers{{kUchar, kUint}, {kUint, kUlong},   {kUint, kUchar},
                       {kUlong, kUint}, {kUlong, kUshort}, {kUint.vector(4), kUshort.vector(4)}};
  std::vector<Instruction> rows{conversion("OpSatConvertSToU", with_signs(integers, true, false), true),
                                conversion("OpSatConvertUToS", with_signs(integers, false, true), true)};
  for (const bool saturates : {false, true}) {
    rows.push_back(conversion("OpUConvert", integers, saturates));
    rows.push_back(conversion("OpSConvert", with_signs(integers, true, true), saturates));
    for (const Rounding rounding : kRoundings) {
      rows.push_back(conversion("OpConvertFToU", to_integers, saturates, rounding));
      rows.push_back(conversion("OpConvertFToS", with_signs(to_integers, false, true), saturates, rounding));
    }
  }
  for (const Rounding rounding : kRoundings) {
    rows.push_back(conversion("OpConvertUToF", to_reals, false, rounding));
    rows.push_back(conversion("OpConvertSToF", with_signs(to_reals, true, false), false, rounding));
    rows.push_back(conversion("OpFConvert", reals, false, rounding));
  }
  return rows;
}

// OpenCL.std's twin of a function of OpenCL C. With `by_sign` there are two, whose names start with s_ and
// u_.
Instruction standard(const char* name, size_t arity, const Types& types, bool by_sign = false) {
  return for_types(name, types, [=](Type type) {
    const char* prefix = !by_sign ? "" : type.is_signed() ? "s_" : "u_";
    return call_of(fmt::format("%r = OpExtInst %T %std {}{} {}", prefix, name, operands(arity)), type,
                   Types(arity, type), like_built_in(name, arity, type));
  });
}

std::vector<Instruction> standard_instructions() {
  const Types both_signs{kChar, kUshort.vector(4), kInt.vector(3), kUint, kLong, kUlong};
  std::vector<Instruction> rows{standard("abs", 1, both_signs, true)};
  for (const char* name : {"abs_diff", "add_sat", "sub_sat", "hadd", "min", "max", "mul_hi"})
    rows.push_back(standard(name, 2, both_signs, true));
  for (const char* name : {"clamp", "mad_sat"}) rows.push_back(standard(name, 3, both_signs, true));
  for (const char* name : {"clz", "ctz"}) rows.push_back(standard(name, 1, kUnsignedTypes));
  rows.push_back(standard("rotate", 2, kUnsignedTypes));
  for (const char* name : {"select", "bitselect"}) rows.push_back(standard(name, 3, kUnsignedTypes));
  for (const char* name : {"fabs", "ceil", "floor", "rint", "round", "trunc"})
    rows.push_back(standard(name, 1, kRealTypes));
  for (const char* name : {"copysign", "fmin", "fmax"}) rows.push_back(standard(name, 2, kRealTypes));
  rows.push_back(standard("fma", 3, kRealTypes));
  return rows;
}

Instruction needing(const char* extension, const char* declarations, Instruction row) {
  row.extension = extension;
  for (Call& call : row.calls) call.definitions = declarations;
  return row;
}

Instruction on_bits(const char* op, size_t values, bool has_field, const Reference& reference) {
  return needing("cl_khr_extended_bit_ops",
                 "OpCapability BitInstructions\nOpExtension \"SPV_KHR_bit_instructions\"",
                 for_types(op, kUnsignedTypes, [&](Type type) {
                   Types parameters(values, type);
                   parameters.resize(values + (has_field ? 2 : 0), kUint);
                   return call_of(fmt::format("%r = {} %T {}", op, operands(parameters.size())), type,
                                  parameters, reference, has_field ? bit_field : edges_then_random);
                 }));
}

Instruction packed_dot(const char* op, size_t arity, Type x_byte, Type y_byte) {
  const Type result = x_byte.is_signed() ? kInt : kUint;
  return needing("cl_khr_integer_dot_product",
                 "OpCapability DotProduct\nOpCapability DotProductInput4x8BitPacked\n"
                 "OpExtension \"SPV_KHR_integer_dot_product\"",
                 {op,
                  {call_of(fmt::format("%r = {} %T {} PackedVectorFormat4x8Bit", op, operands(arity)), result,
                           Types(arity, result), dot_of_bytes(x_byte, y_byte), extreme_bytes)}});
}

// The environment's "SPIR-V Extensions", which OpenCL 3.1 requires.
std::vector<Instruction> extension_instructions() {
  return {on_bits("OpBitFieldInsert", 2, true, inserted_field),
          on_bits("OpBitFieldSExtract", 1, true, extracted_field(true)),
          on_bits("OpBitFieldUExtract", 1, true, extracted_field(false)),
          on_bits("OpBitReverse", 1, false, reversed_bits),
          packed_dot("OpSDot", 2, kChar, kChar),
          packed_dot("OpUDot", 2, kUchar, kUchar),
          packed_dot("OpSUDot", 2, kChar, kUchar),
          packed_dot("OpSDotAccSat", 3, kChar, kChar),
          packed_dot("OpUDotAccSat", 3, kUchar, kUchar),
          packed_dot("OpSUDotAccSat", 3, kChar, kUchar)};
}

// The calls with halves become a first row, so that a driver which refuses that type is judged on the others.
std::vector<Instruction> with_halves_apart(std::vector<Instruction> rows) {
  const auto has_half = [](const Call& call) {
    return call.result.lane() == kHalf || call.parameters[0].lane() == kHalf;
  };
  Instruction halves{"half", {}};
  for (Instruction& row : rows) {
    std::ranges::copy_if(row.calls, std::back_inserter(halves.calls), has_half);
    std::erase_if(row.calls, has_half);
  }
  if (!halves.calls.empty()) rows.insert(rows.begin(), halves);
  return rows;
}

template <std::vector<Instruction> (*table)()>
class InstructionTest : public IlTest {
  static const std::vector<Instruction>& rows() {
    static const auto made = with_halves_apart(table());
    return made;
  }

  Axis<Instruction> instruction{this, "instruction", rows()};

  void run() override {
    if (instruction->extension) require_extension(instruction->extension);
    set_cause(instruction.label());
    run_calls(with_present_types(instruction->calls));
  }
};
const ocltst::Register<InstructionTest<integer_instructions>> il_integer(
    "IlInteger",
    {.rule = "SPIR-V environment, section 3.1: a device that takes SPIR-V has the integer and bit "
             "instructions of the capability Kernel, and each gives the result that SPIR-V defines."});
const ocltst::Register<InstructionTest<real_instructions>> il_real(
    "IlReal", {.rule = "SPIR-V environment, sections 3.1 and 6.6: each floating-point instruction gives the "
                       "result that SPIR-V defines, within its limit in ulps."});
const ocltst::Register<InstructionTest<relational_instructions>> il_relational(
    "IlRelational",
    {.rule = "SPIR-V environment, section 3.1: a device that takes SPIR-V has the relational and logical "
             "instructions of the capability Kernel, and each gives the result that SPIR-V defines."});
const ocltst::Register<InstructionTest<conversion_instructions>> il_conversion(
    "IlConversion", {.rule = "SPIR-V environment, sections 6.2 and 6.3: a conversion rounds by its "
                             "FPRoundingMode, by default toward zero for integers and to nearest for reals. "
                             "With SaturatedConversion it clamps, and gives 0 for a NaN."});
const ocltst::Register<InstructionTest<standard_instructions>> il_standard(
    "IlStandard", {.rule = "SPIR-V environment, section 2.2: a device that takes SPIR-V has the instructions "
                           "of OpenCL.std, and each gives the result of its twin in OpenCL C."});
const ocltst::Register<InstructionTest<extension_instructions>> il_extension(
    "IlExtension", {.rule = "SPIR-V environment, sections 5.2.23 and 5.2.24: with cl_khr_extended_bit_ops or "
                            "cl_khr_integer_dot_product, the instructions of the matching SPIR-V extension "
                            "give their defined results."});

class IlContraction : public IlTest {
  void run() override {
    const auto sum_of_product = [](const Place& at) {
      std::vector<Value> sum{at.arguments[0], at.arguments[2]};
      const Wanted product = like_scalar("*", 2)(at);
      if (!std::holds_alternative<Wide>(product)) return product;
      sum[0].set_lane(at.lane, std::get<Wide>(product));
      return like_scalar("+", 2)({sum, at.lane, at.item, at.items, at.group_size, at.device});
    };
    Calls calls;
    for (const Type& type : {kFloat, kFloat.vector(4), kDouble}) {
      calls.push_back(call_of("%product = OpFMul %T %x %y\n%r = OpFAdd %T %product %z", type,
                              {type, type, type}, sum_of_product, cancelling_product));
    }
    calls[0].definitions = "OpExecutionMode %apply ContractionOff";
    run_calls(with_present_types(calls));
  }
};
OCLTST_TEST(IlContraction, .rule =
                               "SPIR-V environment, section 2.1: the execution mode ContractionOff has the "
                               "meaning that SPIR-V gives it, so a product is rounded before it is added.");

}  // namespace
