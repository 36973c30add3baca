#include <span>

#include <ocltst/sdk/mapping.hpp>

#include "image_test.hpp"

namespace ocltst::images {
namespace {

class MapImage : public EveryImageTest {
 public:
  using EveryImage::EveryImage;

 private:
  bool warned = false;

  void run() override {
    Picture& target = subject();
    for (const Box& box : boxes_in(target)) {
      map_and_check(target, box, CL_MAP_READ, CL_TRUE);
      map_and_check(target, box, CL_MAP_WRITE, CL_FALSE);
      if (has_version(1, 2)) map_and_check(target, box, CL_MAP_WRITE_INVALIDATE_REGION, CL_TRUE);
      write_random(target, box);
    }
  }

  void map_and_check(Picture& target, const Box& box, cl_map_flags flags, cl_bool blocking) {
    BoxPlace pitches{};
    Mapping mapped(
        queue(), target.image,
        queue().enqueueMapImage(target.image, blocking, flags, type->for_api(box.origin),
                                type->for_api(box.region), &pitches.row_pitch, &pitches.slice_pitch));
    if (!blocking) queue().finish();
    const Triple region = target.in_bytes(box.region);
    // A single row needs no pitch, so a wrong one fails only MapPitches.
    if (type->dimensions == 1 && !type->layered) {
      pitches = {};
    } else {
      expect_pitches(pitches, region);
    }
    if (target.host_pointer) expect_in_host_memory(target, box, mapped.data());

    if (flags != CL_MAP_WRITE_INVALIDATE_REGION) {
      Bytes actual(box.count() * target.pixel_size);
      Bytes expected = actual;
      copy_box(mapped.data(), pitches, actual.data(), {}, region);
      target.get(box, expected.data());
      expect_pixels(target, actual, expected, "the map of " + box_text(box));
    }
    if (flags != CL_MAP_READ) {
      target.set(box, random_pixels(target, box.count()).data());
      target.get(box, mapped.data(), pitches);
    }
    mapped.unmap();
    expect_image(target, "the image after the unmap of " + box_text(box));
  }

  void expect_pitches(const BoxPlace& pitches, const Triple& region) {
    const std::string what = fmt::format("the pitches {} and {} hold {} rows of {} bytes", pitches.row_pitch,
                                         pitches.slice_pitch, region[1], region[0]);
    expect(pitches.row_pitch >= region[0], what);
    if (type->has_slices()) {
      expect(pitches.slice_pitch >= pitches.row_pitch * (region[1] - 1) + region[0], what);
    }
  }

  void expect_in_host_memory(const Picture& target, const Box& box, uint8_t* mapped) {
    BoxPlace place = target.host_pitches;
    place.origin = target.in_bytes(box.origin);
    uint8_t* const expected = target.host_pointer + place.offset_of_row(target.in_bytes(target.extent), 0, 0);
    // The text speaks of the pointer that clCreateImage was given, and a 1D image buffer has none.
    if (!target.buffer()) {
      expect_equal(mapped, expected, "the pointer");
    } else if (mapped != expected && !std::exchange(warned, true)) {
      warn("the map is not in the host memory of the image's buffer");
    }
  }
};
OCLTST_TEST_AND_MATRIX(
    MapImage,
    "OpenCL API, section 5.3.7: a map shows the region at the pitches that it returns, unless it invalidates "
    "it, and the unmap stores exactly the region. With CL_MEM_USE_HOST_PTR the map is in the host's memory.");

class MapPitches : public ImageTest {
  Axis<ImageType> type{this, "type", {k1d, k1dBuffer, k2d}};
  Axis<bool> asked{this, "asked", {{"both", true}, {"row_only", false}}};

  void run() override {
    const Picture& source = picture(*type, Format::named("rgba8"), kOddSize.of(*type));
    auto pitches = poisoned<size_t>(2);

    Mapping mapped(queue(), source.image,
                   queue().enqueueMapImage(source.image, CL_TRUE, CL_MAP_READ, {}, source.extent, &pitches[0],
                                           *asked ? &pitches[1] : nullptr));

    const size_t row = source.extent[0] * source.pixel_size;
    expect_equal(std::span(mapped.data(), row), std::span(source.expected).first(row), "the first row");
    set_severity(Severity::kMinor);
    expect_between(pitches[0], row, UINT32_MAX, "the row pitch");
    // The text names 1D and 2D images, and leaves out 1D image buffers.
    if (*asked && type->cl != k1dBuffer.cl) {
      expect_equal(pitches[1], 0, "the slice pitch");
    } else if (*asked && pitches[1] != 0) {
      warn(fmt::format("the slice pitch is {}, not 0", pitches[1]));
    }
    mapped.unmap();
  }
};
OCLTST_TEST(MapPitches, .rule =
                            "OpenCL API, section 5.3.7: a map returns a row pitch for every type of image. "
                            "For a 1D or 2D image the slice pitch is 0, and the caller need not ask for it.");

}  // namespace
}  // namespace ocltst::images
