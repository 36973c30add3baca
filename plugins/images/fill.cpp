// "Filling Image Objects": a fill converts its colour as a kernel's write does, over exactly the region.
// OpenCL 1.2 names the conversion rules there; later editions only say that the colour is converted.
#include "image_test.hpp"

namespace ocltst::images {
namespace {

class FillTest : public ImageTest {
 public:
  void open() override { require_version(1, 2); }

 protected:
  void fill_and_check(Picture& target, const Box& box, const Colour& colour) {
    ColourBits& bits = hold(to_bits(target.format, colour));

    OCLTST_CHECK(clEnqueueFillImage(queue()(), target.image(), bits.data(),
                                    target.type.for_api(box.origin).data(),
                                    target.type.for_api(box.region).data(), 0, nullptr, nullptr));

    expect_stored(target, box, {colour});
  }
};

class FillImage : public EveryImage<FillTest> {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    Picture& target = subject();
    for (const Box& box : boxes_in(target)) fill_and_check(target, box, plain_colour(target));
  }

  // Every rounding gives the same pixel, so that a wrong one fails only FillConversion.
  Colour plain_colour(const Picture& of) {
    Colour colour = decode(*format, random_pixels(of, 1).data());
    if (format->is_integer() || format->encoding() == Encoding::kFloat) return colour;
    for (double& component : colour) component *= 1 + 0x1p-20;
    return colour;
  }
};
OCLTST_TEST_AND_MATRIX(FillImage);

// Enough colours to show a wrong rounding, and then colours that must saturate.
class FillConversion : public FillTest {
  Axis<Format> format{this, "format", Format::all()};
  Axis<Values> values{this, "values", kBothValues};

  void run() override {
    Picture& target = picture(k2d, *format, {3, 2, 1});
    for (const Colour& colour : random_colours(*format, 32, *values)) {
      fill_and_check(target, {{1, 1, 0}, {1, 1, 1}}, colour);
    }
  }
};
OCLTST_TEST(FillConversion);

}  // namespace
}  // namespace ocltst::images
