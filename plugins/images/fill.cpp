// "Filling Image Objects": a fill stores its colour over exactly the region.
#include "image_test.hpp"

namespace ocltst::images {
namespace {

class FillTest : public ImageTest {
 public:
  void open() override { require_version(1, 2); }

 protected:
  void fill_box(Picture& target, const Box& box, const Colour& colour) {
    ColourBits& bits = hold(to_bits(target.format, colour));

    OCLTST_CHECK(clEnqueueFillImage(queue()(), target.image(), bits.data(),
                                    target.type.for_api(box.origin).data(),
                                    target.type.for_api(box.region).data(), 0, nullptr, nullptr));
  }
};

class FillImage : public EveryImage<FillTest> {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    Picture& target = subject();
    for (const Box& box : boxes_in(target)) {
      const Colour colour = plain_colour(target);
      fill_box(target, box, colour);
      expect_stored(target, box, {colour});
    }
  }

  // Every rounding gives the same pixel, so that a wrong one fails only FillConversion.
  Colour plain_colour(const Picture& of) {
    Colour colour = decode(*format, random_pixels(of, 1).data());
    if (format->is_integer() || format->encoding() == Encoding::kFloat) return colour;
    for (double& component : colour) component *= 1 + 0x1p-20;
    return colour;
  }
};
OCLTST_TEST_AND_MATRIX(
    FillImage, "OpenCL API, section 5.3.5: a fill stores its colour in exactly the pixels of the region.");

// Enough colours to show a wrong rounding, and then colours that must saturate. Editions after 1.2 only say
// that the colour is converted, so there another rounding or saturation is a warning.
class FillConversion : public FillTest {
  Axis<Format> format{this, "format", Format::all()};
  Axis<Values> values{this, "values", kBothValues};

  void run() override {
    Picture& target = picture(k2d, *format, {3, 2, 1});
    const Box box{{1, 1, 0}, {1, 1, 1}};
    std::string oddity;
    for (const Colour& colour : random_colours(*format, 32, *values)) {
      fill_box(target, box, colour);

      const Bytes pixel = read_box(target, box);
      if (!is_tolerated(colour, pixel)) {
        expect_stored(target, box, {colour});
        continue;
      }
      oddity = fmt::format("{} is stored as {}, which a kernel's write must not do",
                           colour_text(*format, colour), colour_text(*format, decode(*format, pixel.data())));
      target.set(box, pixel.data());
      expect_image(target, "the pixels around the one that was filled");
    }
    if (!oddity.empty()) warn(oddity);
  }

  bool is_tolerated(const Colour& colour, const Bytes& pixel) {
    return has_version(2, 0) && !is_stored_as(*format, colour, pixel.data(), is_embedded_profile()) &&
           is_some_conversion(*format, colour, pixel.data());
  }
};
OCLTST_TEST(FillConversion, .rule =
                                "OpenCL API, section 5.3.5: a fill converts its colour to the image's "
                                "format. In OpenCL 1.2 it rounds and saturates as a kernel's write does.");

}  // namespace
}  // namespace ocltst::images
