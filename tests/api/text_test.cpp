#include <gtest/gtest.h>

#include <ocltst/base/text.hpp>

namespace ocltst::api {

TEST(Text, ANumberIsAllOfItsTextAndFits) {
  EXPECT_EQ(base::integer_in<int>("-12"), -12);
  EXPECT_EQ(base::integer_in<int>("0X1f"), 31);
  EXPECT_EQ(base::real_in("1e-3"), 0.001);
  for (const char* bad : {"", "0x", "12 ", "1f", "0x100"})
    EXPECT_EQ(base::integer_in<uint8_t>(bad), std::nullopt) << bad;
  for (const char* bad : {"", "0,5", "1x", "1e999"}) EXPECT_EQ(base::real_in(bad), std::nullopt) << bad;
}

TEST(Text, PartOfAWordIsNotTheWord) {
  EXPECT_TRUE(base::has_word("cl_khr_gl_event  cl_khr_fp64", "cl_khr_fp64"));
  EXPECT_FALSE(base::has_word("cl_khr_gl_event cl_khr_fp64 ", "cl_khr_gl"));
}

}  // namespace ocltst::api
