#include <algorithm>

#include "image_test.hpp"

namespace ocltst::images {
namespace {

// Room for a box at these pitches, and for a few pixels after it.
size_t room_for(const Picture& of, const Box& box, const BoxPlace& place) {
  return place.slice_step(of.in_bytes(box.region)) * box.region[2] + 4 * of.pixel_size;
}

class HostTransferTest : public ImageTest {
 protected:
  void read_and_check(const Picture& source, const Box& box, const BoxPlace& to, bool blocking) {
    Bytes& host = hold(poisoned(room_for(source, box, to)));
    Bytes expected = host;

    queue().enqueueReadImage(source.image, blocking, source.type.for_api(box.origin),
                             source.type.for_api(box.region), to.row_pitch, to.slice_pitch, host.data());
    if (!blocking) queue().finish();

    source.get(box, expected.data(), to);
    expect_pixels(
        source, host, expected,
        fmt::format("the read of {}, pitches {} and {}", box_text(box), to.row_pitch, to.slice_pitch));
  }

  void write_and_check(Picture& target, const Box& box, const BoxPlace& from, bool blocking) {
    Bytes& host = hold(random_pixels(target, room_for(target, box, from) / target.pixel_size));
    target.set(box, host.data(), from);

    queue().enqueueWriteImage(target.image, blocking, target.type.for_api(box.origin),
                              target.type.for_api(box.region), from.row_pitch, from.slice_pitch, host.data());
    if (blocking) std::ranges::fill(host, kPoison);

    expect_image(target, fmt::format("the image after a write of {}, pitches {} and {}", box_text(box),
                                     from.row_pitch, from.slice_pitch));
  }
};

class ReadImage : public EveryImage<HostTransferTest> {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    const Picture& source = subject();
    for (const Box& box : boxes_in(source)) {
      read_and_check(source, box, {}, true);
      read_and_check(source, box, padded(source, box.region), false);
    }
  }
};
OCLTST_TEST_AND_MATRIX(ReadImage,
                       "OpenCL API, section 5.3.4: a read gives exactly the region, at the host's pitches, "
                       "and leaves the gaps between its rows and slices alone.");

class WriteImage : public EveryImage<HostTransferTest> {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    Picture& target = subject();
    for (const Box& box : boxes_in(target)) {
      write_and_check(target, box, {}, false);
      write_and_check(target, box, padded(target, box.region), true);
    }
  }
};
OCLTST_TEST_AND_MATRIX(WriteImage,
                       "OpenCL API, section 5.3.4: a write changes exactly the region, and takes its pixels "
                       "at the host's pitches.");

class HostPitches : public HostTransferTest {
  Axis<ImageType> type{this, "type", {k1dArray, k2dArray, k3d}};
  Axis<std::pair<bool, bool>> given{
      this, "given", {{"row", {true, false}}, {"slice", {false, true}}, {"both", {true, true}}}};
  Axis<bool> writing{this, "call", {{"read", false}, {"write", true}}};

  void run() override {
    Picture& target = picture(*type, Format::named("rgba8"), kOddSize.of(*type));
    const Box box = inner_box(target.extent);
    const size_t row = (box.region[0] + (given->first ? 5 : 0)) * target.pixel_size;
    const BoxPlace pitches{{}, given->first ? row : 0, given->second ? row * 9 : 0};
    *writing ? write_and_check(target, box, pitches, true) : read_and_check(target, box, pitches, true);
  }
};
OCLTST_TEST(HostPitches,
            .rule =
                "OpenCL API, section 5.3.4: in a read or a write, either pitch may be 0 by itself. The slice "
                "pitch is the step between the images of an array, also of a 1D array.");

class ImageCopyTest : public ImageTest {
 protected:
  void copy_and_check(const Picture& source, const Box& from, Picture& target, const Triple& to) {
    // A 1D array's layers are in y, so they pair only with another's.
    const Triple region = source.type.for_api(from.region);
    queue().enqueueCopyImage(source.image, target.image, source.type.for_api(from.origin),
                             target.type.for_api(to), region);

    Bytes moved(from.count() * source.pixel_size);
    source.get(from, moved.data());
    target.set({to, from.region}, moved.data());
    expect_image(target, fmt::format("the target after a copy of {} to {}", box_text(from), place_text(to)));
  }
};

class CopyImage : public EveryImage<ImageCopyTest> {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    const Picture& source = subject();
    Picture& target = picture(
        *type, *format, type->reduced({source.extent[0] + 2, source.extent[1] + 3, source.extent[2] + 1}, 1),
        {.storage = *storage});
    for (const Box& box : boxes_in(source)) {
      Triple to{};
      for (size_t i = 0; i < 3; ++i) to[i] = rng().between<size_t>(0, target.extent[i] - box.region[i]);
      copy_and_check(source, box, target, to);
    }
    expect_image(source, "the source");
  }
};
OCLTST_TEST_AND_MATRIX(CopyImage,
                       "OpenCL API, section 5.3.4: a copy changes exactly its region of the target image, "
                       "and nothing of the source.");

class CopyBetweenTypes : public ImageCopyTest {
  Axis<ImageType> from{this, "from", kImageTypes};
  Axis<ImageType> to{this, "to", kImageTypes};
  Axis<Format> format{this, "format", formats_named({"r8", "rgba32f"})};

  void run() override {
    const Picture& source = picture(*from, *format, from->reduced({19, 7, 5}, 1));
    Picture& target = picture(*to, *format, to->reduced({23, 9, 6}, 1));
    Triple region = to->reduced(from->reduced({11, 4, 2}, 1), 1);
    if (from->dimensions != to->dimensions && std::min(from->dimensions, to->dimensions) == 1) region[2] = 1;

    copy_and_check(source, {from->reduced({5, 2, 3}, 0), region}, target, to->reduced({7, 3, 1}, 0));
  }
};
OCLTST_TEST(CopyBetweenTypes, .rule =
                                  "OpenCL API, section 5.3.4: a copy may be between images of any two types "
                                  "that have the same format, and changes exactly its region.");

class CopyWithinImage : public ImageCopyTest {
  Axis<ImageType> type{this, "type", kImageTypes};
  Axis<Format> format{this, "format", formats_named({"r8", "rgba32f"})};

  void run() override {
    Picture& target = picture(*type, *format, type->reduced({19, 7, 5}, 1));
    const Box box{{}, type->reduced({9, 3, 2}, 1)};
    for (size_t axis = 0; axis < 3; ++axis) {
      if (target.extent[axis] == 1) continue;
      Triple next{};
      next[axis] = box.region[axis];
      copy_and_check(target, box, target, next);
    }
  }
};
OCLTST_TEST(CopyWithinImage,
            .rule =
                "OpenCL API, section 5.3.4: a copy may be within one image if the two regions do not "
                "overlap, which neighbouring regions and different layers do not.");

class CopyImageToBuffer : public EveryImageTest {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    const Picture& source = subject();
    for (const Box& box : boxes_in(source)) {
      const size_t offset = box.origin[0] * source.pixel_size;
      Bytes expected = poisoned(offset + room_for(source, box, {}));
      const auto target = buffer_from(expected);

      queue().enqueueCopyImageToBuffer(source.image, target, type->for_api(box.origin),
                                       type->for_api(box.region), offset);

      source.get(box, &expected[offset]);
      expect_pixels(source, read(target), expected, "the buffer after a copy of " + box_text(box));
    }
  }
};
OCLTST_TEST_AND_MATRIX(CopyImageToBuffer,
                       "OpenCL API, section 5.3.6: a copy from an image writes exactly the region's pixels "
                       "to the buffer, with no gaps, from the offset on.");

// The buffer ends with the region's last byte.
class CopyBufferToImage : public EveryImageTest {
 public:
  using EveryImage::EveryImage;

 private:
  void run() override {
    Picture& target = subject();
    for (const Box& box : boxes_in(target)) {
      const size_t offset = box.origin[0] * target.pixel_size;
      const Bytes pixels = random_pixels(target, box.origin[0] + box.count());
      const auto source = buffer_from(pixels);

      queue().enqueueCopyBufferToImage(source, target.image, offset, type->for_api(box.origin),
                                       type->for_api(box.region));

      target.set(box, &pixels[offset]);
      expect_image(target, "the image after a copy to " + box_text(box));
    }
  }
};
OCLTST_TEST_AND_MATRIX(CopyBufferToImage,
                       "OpenCL API, section 5.3.6: a copy to an image changes exactly the region, and takes "
                       "its pixels from the buffer with no gaps, from the offset on.");

class CopyWithBufferPart : public ImageTest {
  Axis<ImageType> type{this, "type", kImageTypes};
  Axis<bool> sub_buffer{this, "part", {{"odd_offset", false}, {"sub_buffer", true}}};
  Axis<bool> to_image{this, "direction", {{"to_buffer", false}, {"to_image", true}}};

  void run() override {
    require_version(1, 1);
    Picture& target = picture(*type, Format::named("rgba8"), kOddSize.of(*type));
    const Box box = inner_box(target.extent);
    const size_t origin = *sub_buffer ? device().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8 : 0;
    const size_t offset = *sub_buffer ? 8 : 3;
    const cl_buffer_region region{origin, offset + room_for(target, box, {})};
    Bytes expected = random_bytes(origin + region.size);
    auto whole = buffer_from(expected);
    const cl::Buffer part =
        *sub_buffer ? whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region) : whole;

    if (*to_image) {
      queue().enqueueCopyBufferToImage(part, target.image, offset, type->for_api(box.origin),
                                       type->for_api(box.region));
      target.set(box, &expected[origin + offset]);
    } else {
      queue().enqueueCopyImageToBuffer(target.image, part, type->for_api(box.origin),
                                       type->for_api(box.region), offset);
      target.get(box, &expected[origin + offset]);
    }

    expect_equal(read(whole), expected, "the buffer");
    expect_image(target, "the image");
  }
};
OCLTST_TEST(CopyWithBufferPart,
            .rule =
                "OpenCL API, section 5.3.6: in a copy between an image and a buffer, the buffer may be a "
                "sub-buffer, and the offset need not be a multiple of a pixel's size.");

}  // namespace
}  // namespace ocltst::images
