// OpenCL C, "Image Read and Write Functions" and "Conversion Rules".
#include <cmath>

#include "image_test.hpp"

namespace ocltst::images {
namespace {

// Again after a change by the host.
class KernelRead : public EveryImageTest {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    Picture& source = subject();
    expect_kernel_reads(source, source.whole());
    write_random(source, inner_box(source.extent));
    expect_kernel_reads(source, source.whole());
  }
};
OCLTST_TEST_AND_MATRIX(
    KernelRead,
    "OpenCL C, sections 6.15.15.7 and 8.3: a kernel reads each pixel of an image as the colour that the "
    "conversion rules give. A colour channel that the format lacks is 0, and a missing alpha is 1.");

class KernelReadExtremes : public ImageTest {
  Axis<Format> format{this, "format", Format::all()};

  void run() override {
    const Picture& source = picture(k2d, *format, kOddSize.of(k2d), {.values = Values::kExtreme});
    expect_kernel_reads(source, source.whole());
  }
};
OCLTST_TEST(
    KernelReadExtremes,
    .rule =
        "OpenCL C, section 8.3: a kernel reads the ends of a normalised range exactly, integers with their "
        "sign, and infinities and NaNs as such. A missing colour channel is 0, and a missing alpha is 1.");

class KernelWrite : public EveryImageTest {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    Picture& target = subject(CL_MEM_WRITE_ONLY);
    require_kernel_writes(*type, *format);
    for (const Box& box : boxes_in(target)) {
      const auto colours = random_colours(*format, box.count());
      store_colours(target, box, colours);
      expect_stored(target, box, colours);
    }
  }
};
OCLTST_TEST_AND_MATRIX(KernelWrite,
                       "OpenCL C, sections 6.15.15.4 and 8.3: a kernel's write stores its colour in that "
                       "pixel by the conversion rules, and leaves the other pixels as they were.");

class KernelWriteExtremes : public ImageTest {
  Axis<Format> format{this, "format", Format::all()};

  void run() override {
    Picture& target = picture(k2d, *format, kOddSize.of(k2d), {CL_MEM_WRITE_ONLY});
    require_kernel_writes(k2d, *format);
    auto colours = random_colours(*format, target.whole().count(), Values::kExtreme);
    store_colours(target, target.whole(), colours);
    if (!has_version(3, 1)) excuse_nans(target, colours);
    expect_stored(target, target.whole(), colours);
  }

  // The rules are written as saturating conversions, in which a NaN only "should" give 0 before OpenCL 3.1.
  void excuse_nans(const Picture& target, std::vector<Colour>& colours) {
    if (format->encoding() != Encoding::kUnorm && format->encoding() != Encoding::kSnorm) return;
    const Bytes pixels = read_box(target, target.whole());
    double oddity = 0;
    for (size_t i = 0; i < colours.size(); ++i) {
      const Colour stored = decode(*format, &pixels[i * target.pixel_size]);
      for (size_t part = 0; part < stored.size(); ++part) {
        if (!std::isnan(colours[i][part]) || stored[part] == 0) continue;
        oddity = stored[part];
        colours[i][part] = oddity == -1 ? -2 : oddity;  // Two codes read as -1, and -2 admits both.
      }
    }
    if (oddity != 0) warn(fmt::format("a NaN is stored as {}, not 0", oddity));
  }
};
OCLTST_TEST(KernelWriteExtremes,
            .rule =
                "OpenCL C, section 8.3: a kernel's write saturates a colour that is outside a channel's "
                "range. From OpenCL 3.1, a NaN becomes 0 in a normalised channel.");

// No host command comes between them to flush a texture cache.
class KernelWriteThenRead : public ImageTest {
  Axis<ImageType> type{this, "type", kImageTypes};
  Axis<Format> format{this, "format", formats_named({"rgba8ui", "rgba32f"})};

  void run() override {
    Picture& target = picture(*type, *format, kOddSize.of(*type), {CL_MEM_READ_WRITE});
    require_kernel_writes(*type, *format);
    const Box box = target.whole();
    for (int round = 0; round < 3; ++round) {
      const auto colours = random_colours(*format, box.count());
      store_colours(target, box, colours);
      const auto seen =
          run_reader(image_kernel(target, "load"), target, buffer_from(places_in(box)), box.count());
      expect_stored(target, box, colours);
      expect_colours(target, box, seen, "the next kernel's read");
    }
  }
};
OCLTST_TEST(KernelWriteThenRead, .rule =
                                     "OpenCL API, section 5.14: in an in-order queue, a kernel reads from an "
                                     "image what the kernel before it wrote.");

class KernelReadWrite : public ImageTest {
  Axis<ImageType> type{this, "type", {k2d}};
  Axis<Format> format{this, "format", Format::all()};
  Block other_types{this, type.with(kTypesBut2d), format.with(formats_named({"r32ui", "rgba8", "rgba16i"}))};

  void run() override {
    require_feature("__opencl_c_read_write_images");
    Picture& target = picture(*type, *format, kOddSize.of(*type), {CL_MEM_KERNEL_READ_AND_WRITE});
    require_kernel_writes(*type, *format);
    const Box box = inner_box(target.extent);
    const auto colours = random_colours(*format, box.count());
    const auto places = buffer_from(places_in(box));
    const cl::Buffer given = colour_buffer(*format, colours);
    const auto before = poisoned_buffer<cl_uint>(4 * box.count());
    const auto after = poisoned_buffer<cl_uint>(4 * box.count());

    launch(image_kernel(target, "exchange", "read_write.cl", newest_c_option()), kWorkItems, target.image,
           places, given, static_cast<cl_uint>(box.count()), kind_of(*format), before, after);

    expect_colours(target, box, read_colours(*format, before), "the read before the write");
    expect_stored(target, box, colours);
    expect_colours(target, box, read_colours(*format, after), "the read after the write");
  }
};
OCLTST_TEST(KernelReadWrite, .rule =
                                 "OpenCL C, section 6.15.15.6: after an image fence, a work-item reads from "
                                 "a read_write image what it wrote there.");

// One kernel is given images of several sizes and formats in turn.
class KernelQueries : public ImageTest {
  Axis<ImageType> type{this, "type", kImageTypes};

  void run() override {
    size_t growth = 0;
    for (const Format& format : formats_named({"rgba8", "rgba16i", "rgba32f", "bgra8", "r8"})) {
      if (growth > 0 && !has_image_format(format.cl, type->cl, CL_MEM_READ_ONLY)) continue;
      const Picture& source = picture(*type, format, type->reduced({19 + growth, 7 + growth, 2 + growth}, 1));
      if (growth++ == 0) describe = image_kernel(source, "describe");
      const auto out = poisoned_buffer<cl_int4>(4);

      launch(describe, 1, source.image, out);

      const auto answers = read(out);
      const auto [order, data] = format.cl;
      const cl_int4 extent = places_in({source.extent, {1, 1, 1}})[0];
      expect_equal(answers[0], extent, "the width, height and depth or array size");
      expect_equal(answers[1], extent, "get_image_dim");
      expect_equal(answers[2], {{order == CL_R, order == CL_RGBA, order == CL_BGRA, 0}},
                   "whether the order is CLK_R, CLK_RGBA or CLK_BGRA");
      expect_equal(answers[3], {{data == CL_UNORM_INT8, data == CL_SIGNED_INT16, data == CL_FLOAT, 0}},
                   "whether the type is CLK_UNORM_INT8, CLK_SIGNED_INT16 or CLK_FLOAT");
    }
  }

  cl::Kernel describe;
};
OCLTST_TEST(KernelQueries, .rule =
                               "OpenCL C, section 6.15.15.5: the image query functions give the size, "
                               "channel order and channel type of the image that a kernel is given.");

}  // namespace
}  // namespace ocltst::images
