#include <gtest/gtest.h>

#include <random>

#include <ocltst/clc/built_ins.hpp>
#include <ocltst/clc/conversions.hpp>

namespace clc {
namespace {

constexpr Arithmetic kIeeeDevice{.halves = Arithmetic::kIeee, .floats = Arithmetic::kIeee};

// The first lane of the result.
std::optional<Exact> call(std::string_view name, Type type, const std::vector<Exact>& numbers,
                          Arithmetic device = {}) {
  const BuiltIn& row = *find_built_in(name, numbers.size(), type);
  std::vector<Value> arguments(numbers.size());
  for (size_t i = 0; i < numbers.size(); ++i) {
    arguments[i] = Value::filled(row.parameter(type, i), rounded(row.parameter(type, i), numbers[i]));
  }
  const auto result = row(arguments, device);
  return result ? std::optional(value_of(result->type, result->lane(0))) : std::nullopt;
}

TEST(BuiltIns, IntegersAtTheirLimits) {
  EXPECT_EQ(call("abs", kLong, {INT64_MIN}), 0x1p63);
  EXPECT_EQ(call("mul_hi", kUlong, {UINT64_MAX, UINT64_MAX}), UINT64_MAX - 1);
  EXPECT_EQ(call("mad_sat", kLong, {INT64_MIN, INT64_MIN, -1}), INT64_MAX);
  EXPECT_EQ(call("rotate", kChar, {-127, -1}), -64);
  EXPECT_EQ(call("upsample", kChar, {-1, 2}), -254);
  EXPECT_EQ(call("ctz", kShort, {0}), 16);
  EXPECT_EQ(call("*", kUlong, {UINT64_MAX, UINT64_MAX}), 1);
  EXPECT_EQ(call("<<", kUchar.vector(2), {129, 9}), 2);
}

TEST(BuiltIns, TruthDiffersInScalarsAndVectors) {
  EXPECT_EQ(call("isnan", kHalf, {NAN}), 1);
  EXPECT_EQ(call("isnan", kHalf.vector(2), {NAN}), -1);
  EXPECT_EQ(call("select", kFloat, {5, 6, 1}), 6);
  EXPECT_EQ(call("select", kFloat.vector(2), {5, 6, 1}), 5);
  const std::array mixed{Value{kChar.vector(3), {0, 0x80, 1}}};
  EXPECT_EQ((*find_built_in("any", 1, kChar))(mixed, {}), Value::filled(kInt, 1));
  EXPECT_EQ((*find_built_in("all", 1, kChar))(mixed, {}), Value::filled(kInt, 0));
}

TEST(BuiltIns, GiveNothingForWhatIsUndefined) {
  EXPECT_FALSE(call("+", kInt, {INT32_MAX, 1}));
  EXPECT_FALSE(call("/", kUint, {1, 0}));
  EXPECT_FALSE(call("%", kLong, {INT64_MIN, -1}));
  EXPECT_FALSE(call("<<", kInt, {-1, 1}));
  EXPECT_FALSE(call("clamp", kInt, {0, 2, 1}));
  EXPECT_FALSE(call("mul24", kInt, {1 << 23, 1}));
  EXPECT_EQ(call("mul24", kUint, {1 << 23, 1}), 1 << 23);
  EXPECT_FALSE(call("min", kFloat, {HUGE_VAL, 1}));
}

TEST(BuiltIns, GiveNothingWhereTheDeviceMayChoose) {
  EXPECT_FALSE(call("fmin", kFloat, {0.0, -0.0}));
  EXPECT_FALSE(call("copysign", kFloat, {1, NAN}));
  EXPECT_FALSE(call("/", kFloat, {1, 2}));
  EXPECT_FALSE(call("*", kFloat, {0x1p-100, 0x1p-30}));
  EXPECT_EQ(call("*", kFloat, {0x1p-100, 0x1p-30}, kIeeeDevice), 0x1p-130);
  EXPECT_FALSE(call("ceil", kFloat, {0x1p-130}));
  EXPECT_FALSE(call("+", kHalf, {2048, 1}));
  EXPECT_EQ(call("+", kHalf, {2048, 2}), 2050);
}

TEST(BuiltIns, RoundOnce) {
  EXPECT_EQ(call("+", kHalf, {2048, 3}, kIeeeDevice), 2052);
  EXPECT_EQ(call("*", kHalf, {256, 256}, kIeeeDevice), HUGE_VAL);
  // Each product is a tie, which the tiny addend breaks.
  EXPECT_EQ(call("fma", kHalf, {3, 683, 0x1p-24}, kIeeeDevice), 2050);
  EXPECT_EQ(call("fma", kFloat, {97, 172961, 0x1p-100}), 0x1p24 + 2);
  EXPECT_EQ(call("ldexp", kDouble, {3, -1075}), 0x1p-1073);
}

TEST(BuiltIns, RefuseOtherTypes) {
  EXPECT_EQ(find_built_in("+", 2, kChar), nullptr);
  const std::array unlike{Value::filled(kInt, 1), Value::filled(kUint, 1)};
  EXPECT_THROW((*find_built_in("+", 2, kInt))(unlike, {}), std::invalid_argument);
}

// Under UBSan this also shows that no reference is itself undefined.
TEST(BuiltIns, TakeAnyBitsAndStayInTheirType) {
  std::mt19937_64 random(1);
  std::vector types(kCoreScalars.begin(), kCoreScalars.end());
  types.push_back(kHalf);
  for (const BuiltIn& row : built_ins()) {
    size_t defined = 0;
    for (int i = 0; i < 2000; ++i) {
      const Type type = types[random() % types.size()].vector(1 + random() % 2);
      if (!row.takes(type)) continue;
      const auto operand = [&](size_t index) {
        const Type of = row.parameter(type, index);
        const std::array<Wide, 6> choices{0, -1, least(of), most(of), random(), random() >> random() % 64};
        return wrap(of, choices[random() % choices.size()]);
      };
      const Outcome outcome = row.lane({type, operand(0), operand(1), operand(2), kIeeeDevice});
      defined += outcome.has_value();
      ASSERT_TRUE(fits(row.result(type), outcome.value_or(0))) << row.name << " of " << type.name();
    }
    EXPECT_GT(defined, 0) << row.name;
  }
}

}  // namespace
}  // namespace clc
