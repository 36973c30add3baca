#include <gtest/gtest.h>

#include <cfenv>
#include <random>

#include <ocltst/clc/conversions.hpp>

namespace clc {
namespace {

constexpr std::array kDirections{Rounding::kNearest, Rounding::kToZero, Rounding::kUp, Rounding::kDown};

TEST(Conversions, RoundAsTheProcessorDoes) {
  constexpr std::array kModes{FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  std::mt19937_64 random(1);
  for (int i = 0; i < 20000; ++i) {
    // Few digits make ties.
    const Exact digits = static_cast<int64_t>(random()) >> random() % 48;
    const volatile Exact value =
        std::ldexp(digits, i % 2 ? int(random() % 400) - 250 : int(random() % 2300) - 1200);
    const size_t mode = random() % 4;
    std::fesetround(kModes[mode]);
    const volatile float single = value;
    const volatile double twice = value;
    std::fesetround(FE_TONEAREST);
    ASSERT_EQ(uint32_t(rounded(kFloat, value, kDirections[mode])), std::bit_cast<uint32_t>(float{single}))
        << i;
    ASSERT_EQ(uint64_t(rounded(kDouble, value, kDirections[mode])), std::bit_cast<uint64_t>(double{twice}))
        << i;
  }
}

TEST(Conversions, RoundAtAndBetweenAllHalves) {
  for (int low = 0; low <= 0x7bff; ++low) {
    const Exact below = value_of(kHalf, low), above = low == 0x7bff ? 65536 : value_of(kHalf, low + 1);
    const Exact tie = (below + above) / 2;
    ASSERT_EQ(int(rounded(kHalf, below, Rounding::kUp)), low);
    ASSERT_EQ(int(rounded(kHalf, tie)), low + low % 2);
    ASSERT_EQ(int(rounded(kHalf, std::nextafter(tie, above))), low + 1);
    ASSERT_EQ(int(rounded(kHalf, tie, Rounding::kToZero)), low);
    ASSERT_EQ(int(rounded(kHalf, -tie, Rounding::kDown)), 0x8000 + low + 1);
  }
}

TEST(Conversions, GiveNothingWhereTheDeviceMayChoose) {
  const auto convert = [](Conversion how, Type from, Exact value,
                          Arithmetic device = {}) -> std::optional<Exact> {
    const auto result = how(Value::filled(from, rounded(from, value)), device);
    return result ? std::optional(value_of(how.to, result->lane(0))) : std::nullopt;
  };
  EXPECT_EQ(convert({kChar}, kInt, 128), std::nullopt);
  EXPECT_EQ(convert({kUchar}, kInt, -1), 255);
  EXPECT_EQ(convert({kChar, true}, kInt, 128), 127);
  EXPECT_EQ(convert({kUint}, kFloat, -0.5), 0);
  EXPECT_EQ(convert({kUint, false, Rounding::kDown}, kFloat, -0.5), std::nullopt);
  EXPECT_EQ(convert({kLong, true}, kDouble, HUGE_VAL), INT64_MAX);
  EXPECT_EQ(convert({kInt, true}, kFloat, NAN), std::nullopt);
  EXPECT_EQ(convert({kInt, true}, kFloat, NAN, {.saturates_nan = true}), 0);
  EXPECT_EQ(convert({kFloat}, kDouble, 0x1p-130), std::nullopt);
  EXPECT_EQ(convert({kFloat}, kDouble, 0x1p-130, {.floats = Arithmetic::kIeee}), 0x1p-130);
  EXPECT_EQ(convert({kFloat}, kInt, 0x1ffffff, {.floats = CL_FP_ROUND_TO_ZERO}), 0x1fffffe);
  EXPECT_EQ(convert({kHalf}, kInt, 4095), std::nullopt);
  EXPECT_EQ((Conversion{kInt.vector(4), true, Rounding::kUp}.name()), "convert_int4_sat_rtp");
}

}  // namespace
}  // namespace clc
