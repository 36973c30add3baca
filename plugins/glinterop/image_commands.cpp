// "Image Objects": a shared image takes the commands of any other. Each works on a box away from the edges,
// and GL must find the rest as it was.
#include <ocltst/sdk/box.hpp>

#include "interop_test.hpp"

namespace ocltst::glinterop {
namespace {

// Each works on a box away from the edges.
class ImageCommand : public InteropTest {
  // Gets what the box holds, and gives what it must hold afterwards.
  using Command = Texels (ImageCommand::*)(const Texels&);

  Axis<Shape> shape{this, "shape", kShapes};
  Axis<Command> command{this,
                        "command",
                        {{"read", &ImageCommand::read_box},
                         {"write", &ImageCommand::write_box},
                         {"fill", &ImageCommand::fill_box},
                         {"copy", &ImageCommand::copy_from_other},
                         {"buffer", &ImageCommand::exchange_with_buffers},
                         {"map", &ImageCommand::map_box}}};

  const GlFormat& format = GlFormat::named("rgba16ui");
  Image image;
  Triple origin{};
  Triple region{};

  void run() override {
    const SharedImage shared = shared_image(*shape, format);
    image = shared.image;
    const Triple whole{shape->size.width, shape->size.height, shape->size.depth};
    for (size_t i = 0; i < 3; ++i) {
      origin[i] = whole[i] > 1 ? 2 : 0;
      region[i] = whole[i] > 1 ? whole[i] - 3 : 1;
    }
    Texels texels = random_texels(format, shape->size);
    shared.upload(texels);

    acquire({image});
    const Texels box = (this->**command)(box_of(texels, origin));
    release({image});

    copy_box(box.bytes.data(), {}, texels.bytes.data(), place_in_image(origin), in_bytes(region));
    expect_texels(shared.read(), texels, "in GL");
  }

  Texels read_box(const Texels& before) {
    Texels seen(format, before.size);
    queue().enqueueReadImage(image, CL_TRUE, origin, region, 0, 0, seen.bytes.data());
    expect_texels(seen, before);
    return before;
  }

  Texels write_box(const Texels& before) {
    const Texels& after = hold(random_texels(format, before.size));
    queue().enqueueWriteImage(image, CL_FALSE, origin, region, 0, 0, after.bytes.data());
    return after;
  }

  Texels fill_box(const Texels& before) {
    const Texels colour = random_texels(format);
    const cl_uint4 value{{colour.bits(0, 0), colour.bits(0, 1), colour.bits(0, 2), colour.bits(0, 3)}};
    queue().enqueueFillImage(image, value, origin, region);
    return colour.repeated(before.size);
  }

  Texels copy_from_other(const Texels& /*before*/) {
    const SharedImage other = shared_image(*shape, format);
    const Texels source = random_texels(format, shape->size);
    other.upload(source);
    acquire({other.image});
    queue().enqueueCopyImage(other.image, image, {}, origin, region);
    release({other.image});
    return box_of(source, {});
  }

  Texels exchange_with_buffers(const Texels& before) {
    Texels after = random_texels(format, before.size);
    const auto in = buffer_from(after.bytes);
    const auto out = poisoned_buffer(before.bytes.size());
    queue().enqueueCopyImageToBuffer(image, out, origin, region, 0);
    queue().enqueueCopyBufferToImage(in, image, 0, origin, region);
    expect_equal(read(out), before.bytes, "the buffer");
    return after;
  }

  Texels map_box(const Texels& before) {
    Texels seen(format, before.size);
    Texels after = random_texels(format, before.size);
    BoxPlace pitches;
    auto* const mapped =
        static_cast<uint8_t*>(queue().enqueueMapImage(image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, origin,
                                                      region, &pitches.row_pitch, &pitches.slice_pitch));
    if (shape->target == GL_TEXTURE_1D_ARRAY) pitches.row_pitch = pitches.slice_pitch;
    copy_box(mapped, pitches, seen.bytes.data(), {}, in_bytes(region));
    copy_box(after.bytes.data(), {}, mapped, pitches, in_bytes(region));
    queue().enqueueUnmapMemObject(image, mapped);
    expect((region[1] == 1 || pitches.row_pitch > 0) && (region[2] == 1 || pitches.slice_pitch > 0),
           "the map returns its pitches");
    expect_texels(seen, before, "the mapped box");
    return after;
  }

  Triple in_bytes(const Triple& texels) const {
    return {texels[0] * format.texel_size(), texels[1], texels[2]};
  }

  BoxPlace place_in_image(const Triple& corner) const {
    const size_t row = shape->size.width * format.texel_size();
    return {in_bytes(corner), row, row * shape->size.height};
  }

  Texels box_of(const Texels& whole, const Triple& corner) const {
    Texels box(format, {region[0], region[1], region[2]});
    copy_box(whole.bytes.data(), place_in_image(corner), box.bytes.data(), {}, in_bytes(region));
    return box;
  }
};
OCLTST_TEST(ImageCommand,
            .rule =
                "OpenCL API, section 5.3.13: an acquired GL texture or renderbuffer takes the reads, writes, "
                "fills, copies and maps of any other image. GL then sees exactly their changes.");

}  // namespace
}  // namespace ocltst::glinterop
