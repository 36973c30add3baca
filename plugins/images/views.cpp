// "Image Descriptor": an image that is made from a buffer or an image shares its storage, both ways.
#include <algorithm>

#include "image_test.hpp"

namespace ocltst::images {
namespace {

class ImageOfBuffer : public ImageTest {
  Axis<ImageType> type{this, "type", {k1dBuffer, k2d}};
  Axis<Format> format{this, "format", formats_named({"r8", "rgba8ui", "rgba32f"})};
  Axis<bool> sub_buffer{this, "of", {{"buffer", false}, {"sub_buffer", true}}};

  void run() override {
    require_image_type(*type);
    require_image_format(format->cl, type->cl);
    Picture& view = hold(Picture{*type, *format, kOddSize.of(*type), format->size});
    const Triple region = view.in_bytes(view.extent);
    BoxPlace place{{*sub_buffer ? alignment() : 0, 0, 0}};
    if (type->cl == k2d.cl) place.row_pitch = view.host_pitches.row_pitch = aligned_pitch(view);
    const cl_buffer_region part{place.origin[0], place.slice_step(region)};
    Bytes bytes = random_pixels(view, (part.origin + part.size) / view.pixel_size + 5);
    auto whole = buffer_from(bytes);
    view.buffer = *sub_buffer ? whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &part) : whole;
    view.expected.resize(view.whole().count() * view.pixel_size);

    view.image = create_image(view, 0, nullptr, view.buffer());

    expect_equal(view.image.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>()(), view.buffer(),
                 "CL_MEM_ASSOCIATED_MEMOBJECT");
    for (const bool by_kernel : {false, true}) {
      view.set(view.whole(), bytes.data(), place);
      by_kernel ? expect_kernel_reads(view, view.whole()) : expect_image(view, "the buffer's pixels");

      by_kernel ? store_random(view) : write_random(view, inner_box(view.extent));
      view.get(view.whole(), bytes.data(), place);
      expect_equal(read(whole), bytes, "the buffer after a write to the image");

      bytes = random_pixels(view, bytes.size() / view.pixel_size);
      write(whole, bytes);
    }

    // The image keeps the storage alive.
    whole = {};
    view.buffer = cl::Buffer();
    view.set(view.whole(), bytes.data(), place);
    expect_image(view, "the image after the buffer's release");
  }

  void store_random(Picture& view) {
    const Box box = inner_box(view.extent);
    const auto colours = random_colours(*format, box.count());
    store_colours(view, box, colours);
    expect_stored(view, box, colours);
  }

  // In pixels, or 0 if the device has no 2D images from buffers.
  size_t image_alignment(cl_device_info which) {
    cl_uint pixels = 0;
    if (has_version(2, 0) || has_extension("cl_khr_image2d_from_buffer")) device().getInfo(which, &pixels);
    return pixels;
  }

  size_t alignment() {
    return std::max<size_t>(device().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8,
                            image_alignment(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT) * format->size);
  }

  size_t aligned_pitch(const Picture& view) {
    const size_t unit = image_alignment(CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
    require(unit > 0, "the device has no 2D images from buffers");
    return (view.extent[0] / unit + 2) * unit * view.pixel_size;
  }
};
OCLTST_TEST(ImageOfBuffer,
            .rule =
                "OpenCL API, section 5.3.1.2: a 1D image buffer or a 2D image may be made from a buffer or a "
                "sub-buffer. It shares that storage both ways, and keeps it alive.");

class ImageOfImage : public ImageTest {
  Axis<Format> parent{this, "parent", formats_named({"rgba8"})};
  Axis<Format> child{this, "child", formats_named({"srgba8"})};
  Block back{this, parent.with(formats_named({"srgba8"})), child.with(formats_named({"rgba8"}))};
  Block bgra{this, parent.with(formats_named({"bgra8"})), child.with(formats_named({"sbgra8"}))};
  Block bgra_back{this, parent.with(formats_named({"sbgra8"})), child.with(formats_named({"bgra8"}))};
  Block depth{this, parent.with(formats_named({"r32f"})), child.with(formats_named({"depth32f"}))};

  void run() override {
    require_version(2, 0);
    // "Creating 2D Images From Buffers": such a device may refuse any 2D image that has a `mem_object`.
    require(!has_version(3, 0) || has_extension("cl_khr_image2d_from_buffer"),
            "the device has no 2D images from other memory objects");
    Picture& original = picture(k2d, *parent, kOddSize.of(k2d));
    require_image_format(child->cl, k2d.cl, CL_MEM_READ_ONLY);
    Picture& view = hold(Picture{k2d, *child, original.extent, original.pixel_size});

    view.image = create_image(view, 0, nullptr, original.image());

    write_random(original, inner_box(original.extent));
    view.expected = original.expected;
    expect_kernel_reads(view, view.whole());
    write_random(view, inner_box(view.extent));
    original.expected = view.expected;
    expect_kernel_reads(original, original.whole());
  }
};
OCLTST_TEST(
    ImageOfImage,
    .rule =
        "OpenCL API, section 5.3.1.2: a 2D image may be made from another whose channel order is compatible, "
        "such as CL_sRGBA from CL_RGBA. The two have the same bytes, and each its own colours.");

}  // namespace
}  // namespace ocltst::images
