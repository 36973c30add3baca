#include "function_test.hpp"

namespace {

// What layout.cl tells of one type, in its order.
struct Facts {
  struct Variable {
    cl_uint address, holds_another;
  };

  std::array<cl_uint, 3> sizes;       // Of the type, of a variable, and of a step in an array.
  std::array<cl_uint, 4> steps;       // vec_step of the type, a typedef, a variable and an expression.
  cl_uint evaluations;                // Of that expression.
  std::array<cl_uint, 3> in_struct;   // Between two chars: its offset, the next one, and the size of all.
  std::array<cl_uint, 3> in_packed;   // After a char: its offset in the first and third struct; their size.
  std::array<Variable, 3> variables;  // Private, local and constant.
};

class Layout : public ocltst::Test {
  enum Topic { kSize, kStep, kStruct, kPacked, kPrivate, kLocal, kConstant };

  Axis<Topic> topic{this,
                    "topic",
                    {{"size", kSize},
                     {"vec_step", kStep},
                     {"struct", kStruct},
                     {"packed_struct", kPacked},
                     {"private", kPrivate},
                     {"local", kLocal},
                     {"constant", kConstant}}};
  Axis<Type> lane{this, "type", kAllScalars};

  void run() override {
    require_c_version(110);
    require_type(*lane);
    std::vector<Type> present;
    std::ranges::copy_if(kAllScalars, std::back_inserter(present), [&](Type type) { return has_type(type); });
    const auto out = poisoned_buffer<Facts>(kAllScalars.size() * kAllWidths.size());

    launch(kernel_with_fallback("tell_layout", {source_for(present), source_for({*lane})}), 1, out);

    const auto facts = read(out);
    for (const size_t width : kAllWidths) judge(lane->vector(width), facts[row_of(lane->vector(width))]);
  }

  void judge(Type type, const Facts& facts) {
    const cl_uint size = type.size();
    const auto of_type = [&](const char* what) { return fmt::format("{}: {}", type.name(), what); };
    if (*topic == kSize) {
      expect_all(facts.sizes, size, of_type("sizeof the type and a variable, and an array's step"));
    } else if (*topic == kStep) {
      expect_all(facts.steps, size / type.lane_size,
                 of_type("vec_step of the type, a typedef, a variable and an expression"));
      expect_equal(facts.evaluations, 0, of_type("evaluations of vec_step's argument"));
    } else if (*topic == kStruct) {
      expect_equal(facts.in_struct, {size, 2 * size, 3 * size},
                   of_type("between two chars, its offset, the next offset and the struct's size"));
    } else if (*topic == kPacked) {
      expect_equal(facts.in_packed, {1, 2 * (1 + size) + 1, 1 + size},
                   of_type("after a char, its offsets in structs 0 and 2 of an array, and their size"));
    } else {
      const auto [address, holds_another] = facts.variables[*topic - kPrivate];
      expect_equal(address % size, 0, of_type("a variable's address modulo its size"));
      expect_equal(holds_another, 0, of_type("whether another variable lies within it"));
    }
  }

  static size_t row_of(Type type) {
    return (std::ranges::find(kAllScalars, type.lane()) - kAllScalars.begin()) * kAllWidths.size() +
           (std::ranges::find(kAllWidths, type.lanes) - kAllWidths.begin());
  }

  static ocltst::Source source_for(const std::vector<Type>& lanes) {
    std::string rows;
    for (const Type& each : lanes) {
      for (const size_t width : kAllWidths)
        rows += fmt::format(" DO({}, {})", each.vector(width).name(), row_of(each.vector(width)));
    }
    return {fmt::format("#define TYPES(DO){}\n{}", rows, ocltst::embedded_source("layout.cl")), ""};
  }
};
OCLTST_TEST(Layout, .rule =
                        "OpenCL C, sections 6.3.5 and 6.15.13: a type is aligned to its size wherever it is "
                        "declared, but in a "
                        "packed struct. Three lanes take the room of four, also for sizeof and vec_step.");

Call reinterpreted(Type from, Type to) {
  return {call_text(fmt::format("as_{}", to.name()), 1), to, {from}, [=](const Place& at) -> Wanted {
            // A device may change a NaN, or flush a denormal, that it holds as a floating-point number.
            const Type real = from.is_float() ? from : to;
            return is_nan(real, at[0]) || !at.device.holds(real, value_of(real, at[0])) ? Wanted() : at[0];
          }};
}

Function reinterpretation(const char* label, Type::Kind kind, std::span<const Type> lanes) {
  return {label, lanes, [=](Type lane) {
            const Type to{kind, lane.lane_size};
            Calls calls{reinterpreted(lane.vector(4), to.vector(3))};
            for (const size_t width : kAllWidths)
              calls.push_back(reinterpreted(lane.vector(width), to.vector(width)));
            return calls;
          }};
}

constexpr std::array kNotSigned{kUchar, kUshort, kUint, kUlong, kHalf, kFloat, kDouble};
constexpr std::array kNotUnsigned{kChar, kShort, kInt, kLong, kHalf, kFloat, kDouble};
constexpr std::array kAsLargeAsReals{kShort, kUshort, kInt, kUint, kLong, kUlong};

std::vector<Function> reinterpretations() {
  return {reinterpretation("as_signed", Type::kSigned, kNotSigned),
          reinterpretation("as_unsigned", Type::kUnsigned, kNotUnsigned),
          reinterpretation("as_real", Type::kFloat, kAsLargeAsReals)};
}
const ocltst::Register<TestOfTable<reinterpretations>> as_type_test(
    "AsType", {.rule = "OpenCL C, section 6.4.4.2: as_type keeps the bits, between types with as many lanes "
                       "and from four lanes to three."});

}  // namespace
