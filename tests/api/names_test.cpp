#include <CL/cl.h>
#include <gtest/gtest.h>

#include <ocltst/api/names.hpp>
#include <ocltst/base/suggest.hpp>

namespace ocltst::api {

TEST(Names, NameAValueOrGiveItsNumber) {
  EXPECT_EQ(error_name(-30), "CL_INVALID_VALUE");
  EXPECT_EQ(error_name(-1001), "CL_PLATFORM_NOT_FOUND_KHR");
  EXPECT_EQ(error_name(-9999), "-9999");
  EXPECT_EQ(enum_name("channel_order", CL_RGBA), "CL_RGBA");
  EXPECT_EQ(enum_name("channel_type", 0xabc), "0xabc");
}

TEST(Names, SpellOutFlags) {
  EXPECT_EQ(flags_name("mem_flags", CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | 1U << 30),
            "CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | 0x40000000");
  EXPECT_EQ(flags_name("mem_flags", 0), "0");
  EXPECT_EQ(flags_name("device_type", CL_DEVICE_TYPE_ALL), "CL_DEVICE_TYPE_ALL");
}

TEST(Names, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(constant_value("error", " out_of_resources "), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(constant_value("channel_order", "CL_sRGBA"), CL_sRGBA);
  EXPECT_EQ(constant_value("map_flags", "CL_MAP_READ | map_write"), CL_MAP_READ | CL_MAP_WRITE);
  EXPECT_EQ(constant_value("error", "CL_RGBA"), std::nullopt);
  EXPECT_EQ(constant_value("error", ""), std::nullopt);
}

TEST(Suggest, OffersTheThreeNearestOnce) {
  EXPECT_EQ(base::did_you_mean("TRCE", {"glshare", "brace", "trace", "trace", "capture", "tracer"}),
            "; nearest: trace, brace, tracer");
  EXPECT_EQ(base::did_you_mean("trace", {}), "");
}

}  // namespace ocltst::api
