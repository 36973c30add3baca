#include <gtest/gtest.h>

#include <ocltst/clc/value.hpp>

namespace clc {
namespace {

TEST(Types, NamesLeadBackToTheirTypes) {
  for (const Type scalar : kCoreScalars) {
    for (const size_t width : Type::kWidths)
      EXPECT_EQ(Type::named(scalar.vector(width).name()), scalar.vector(width));
  }
  EXPECT_EQ(Type::named("half3"), kHalf.vector(3));
  for (const char* name : {"", "4", "int1", "int5", "uhalf", "floats"})
    EXPECT_FALSE(Type::named(name)) << name;
}

TEST(Types, HaveSizesRangesAndRelatives) {
  EXPECT_EQ(kShort.vector(3).size(), 8);
  EXPECT_TRUE(least(kLong) == INT64_MIN && most(kUlong) == UINT64_MAX && most(kChar) == 127);
  EXPECT_TRUE(wrap(kChar, 200) == -56 && wrap(kUlong, -1) == UINT64_MAX && wrap(kLong, most(kUlong)) == -1);
  EXPECT_EQ(relational_of(kDouble), kInt);
  EXPECT_EQ(relational_of(kHalf.vector(2)), kShort.vector(2));
  EXPECT_EQ(extension_for(kHalf.vector(8)), "cl_khr_fp16");
}

TEST(Values, LiteralsHaveTheTypeAndTheBits) {
  const auto text = [](Type type, Wide lane) { return literal(Value::filled(type, lane)); };
  EXPECT_EQ(text(kChar, -128), "(char)-128");
  EXPECT_EQ(text(kInt, INT32_MIN), "(-2147483647 - 1)");
  EXPECT_EQ(text(kUlong, -1), "18446744073709551615UL");
  EXPECT_EQ(text(kLong.vector(2), -5), "(long2)((-5L), (-5L))");
  EXPECT_EQ(text(kFloat, 0x80000000), "(-0x0p+0f)");
  EXPECT_EQ(text(kFloat, 0x7f800001), "as_float(2139095041U)");
  EXPECT_EQ(text(kHalf, 1), "0x1p-24h");
  EXPECT_EQ(text(kHalf, 0xfc00), "(-(half)INFINITY)");
}

TEST(Values, OnlyTheBitsOfANanAreOpen) {
  const Value nan = Value::filled(kFloat, 0x7fc00000), zero = Value::filled(kFloat, 0);
  EXPECT_TRUE(matches(nan, Value::filled(kFloat, 0xffc00001)));
  EXPECT_FALSE(matches(zero, Value::filled(kFloat, 0x80000000)));
  EXPECT_FALSE(matches(zero, Value::filled(kInt, 0)));
  EXPECT_FALSE(reinterpret(nan, kInt));
  EXPECT_FALSE(reinterpret(zero, kShort.vector(2)));
  EXPECT_EQ(reinterpret(zero, kUint), Value::filled(kUint, 0));
}

}  // namespace
}  // namespace clc
