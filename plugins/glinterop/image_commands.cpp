// "Image Objects": a shared image takes the commands of any other. Each works on a box away from the edges,
// and GL must find the rest as it was.
#include <array>
#include <cstring>

#include "interop_test.hpp"

namespace ocltst::glinterop {
namespace {

class ImageCommand : public InteropTest {
  // Gets what the box holds, and gives what it must hold afterwards.
  using Command = Texels (ImageCommand::*)(const Texels&);
  using Triple = std::array<size_t, 3>;

  Axis<Shape> shape{this, "shape", kShapes};
  Axis<Command> command{this,
                        "command",
                        {{"read", &ImageCommand::read_box},
                         {"write", &ImageCommand::write_box},
                         {"fill", &ImageCommand::fill_box},
                         {"copy", &ImageCommand::copy_box},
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
    Texels box(format, {region[0], region[1], region[2]});
    for_each_row(
        [&](size_t y, size_t z) { std::memcpy(row_of(box, y, z), box_row(texels, y, z), row_size()); });

    acquire({image});
    box = (this->**command)(box);
    release({image});

    for_each_row(
        [&](size_t y, size_t z) { std::memcpy(box_row(texels, y, z), row_of(box, y, z), row_size()); });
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

  Texels copy_box(const Texels& before) {
    const SharedImage other = shared_image(*shape, format);
    Texels source = random_texels(format, shape->size);
    other.upload(source);
    acquire({other.image});
    queue().enqueueCopyImage(other.image, image, {}, origin, region);
    release({other.image});
    Texels after(format, before.size);
    for_each_row(
        [&](size_t y, size_t z) { std::memcpy(row_of(after, y, z), row_of(source, y, z), row_size()); });
    return after;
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
    size_t row_pitch = 0;
    size_t slice_pitch = 0;
    auto* const mapped = static_cast<uint8_t*>(queue().enqueueMapImage(
        image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, origin, region, &row_pitch, &slice_pitch));
    if (shape->target == GL_TEXTURE_1D_ARRAY) row_pitch = slice_pitch;
    for_each_row([&](size_t y, size_t z) {
      uint8_t* const row = mapped + z * slice_pitch + y * row_pitch;
      std::memcpy(row_of(seen, y, z), row, row_size());
      std::memcpy(row, row_of(after, y, z), row_size());
    });
    queue().enqueueUnmapMemObject(image, mapped);
    expect_texels(seen, before, "the mapped box");
    return after;
  }

  void for_each_row(const std::function<void(size_t y, size_t z)>& visit) const {
    for (size_t row = 0; row < region[1] * region[2]; ++row) visit(row % region[1], row / region[1]);
  }
  size_t row_size() const { return region[0] * format.texel_size(); }
  uint8_t* row_of(Texels& texels, size_t y, size_t z) const {
    return &texels.bytes[(z * texels.size.height + y) * texels.size.width * format.texel_size()];
  }
  uint8_t* box_row(Texels& whole, size_t y, size_t z) const {
    return row_of(whole, origin[1] + y, origin[2] + z) + origin[0] * format.texel_size();
  }
};
OCLTST_TEST(ImageCommand);

}  // namespace
}  // namespace ocltst::glinterop
