#include <png.h>

#include <cmath>
#include <set>

#include <ocltst/sdk/gl/gl_picture.hpp>
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

Texels random_texels(std::string_view format, Extent size) {
  Random random(1);
  return Texels::random(GlFormat::named(format), size, random);
}

TEST(Texels, RandomOnesSpanTheRangeAndDifferInEachChannel) {
  const auto texels = random_texels("rgba8_snorm", {64, 64});
  std::set<uint32_t> seen;
  for (size_t i = 0; i < texels.size.count(); ++i) {
    const std::set channels{texels.bits(i, 0), texels.bits(i, 1), texels.bits(i, 2), texels.bits(i, 3)};
    ASSERT_EQ(channels.size(), 4);
    seen.insert(channels.begin(), channels.end());
  }
  EXPECT_EQ(seen.size(), 255);
  EXPECT_FALSE(seen.contains(0x80));
}

TEST(Texels, RandomFloatsAreNormal) {
  const auto floats = random_texels("r32f", {4096});
  const auto halves = random_texels("r16f", {4096});
  for (size_t i = 0; i < 4096; ++i) {
    ASSERT_TRUE(std::isnormal(static_cast<float>(floats.value(i, 0))));
    ASSERT_TRUE(std::isfinite(halves.value(i, 0)) && std::abs(halves.value(i, 0)) >= 0x1p-14);
  }
}

TEST(Texels, AMismatchNamesTheFirstDifference) {
  Texels expected(GlFormat::named("rg16"), {3, 2});
  expected.bytes.assign(expected.bytes.size(), 1);
  auto actual = expected;
  EXPECT_FALSE(compare_texels(actual, expected));

  actual.bytes[4 * 4 + 2] = 2;
  actual.bytes.back() = 0;
  EXPECT_EQ(compare_texels(actual, expected).value().message,
            "2 of 6 texels differ; first at (1, 1): expected (0x0101, 0x0101), got (0x0101, 0x0102)");
}

TEST(Texels, OnlySrgbColoursMayBeOneStepApart) {
  const auto differs = [](std::string_view format, size_t channel, uint8_t steps) {
    const Texels expected(GlFormat::named(format), {});
    auto actual = expected;
    actual.bytes[channel] += steps;
    return compare_texels(actual, expected).has_value();
  };
  EXPECT_FALSE(differs("srgb8_alpha8", 0, 1));
  EXPECT_TRUE(differs("srgb8_alpha8", 0, 2));
  EXPECT_TRUE(differs("srgb8_alpha8", 3, 1));
  EXPECT_TRUE(differs("rgba8", 0, 1));
}

TEST(Texels, TheDifferencePictureMarksAWrongAlpha) {
  const Texels expected(GlFormat::named("rgba8"), {2, 1});
  auto actual = expected;
  actual.bytes.back() = 0;
  const auto file = difference_png(expected, compare_texels(actual, expected).value());

  png_image image{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_memory(&image, file.data(), file.size()));
  std::vector<uint8_t> rgb(PNG_IMAGE_SIZE(image));
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr));
  EXPECT_THAT(rgb, ElementsAre(41, 41, 41, 255, 0, 0));
}

}  // namespace
}  // namespace ocltst::testing
