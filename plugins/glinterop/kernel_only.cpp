#include "multisample_texture.hpp"

namespace ocltst::glinterop {
namespace {

class KernelOnlyImage : public InteropTest {
  enum class Command { kRead, kWrite, kFill, kCopy, kCopyToBuffer, kCopyFromBuffer, kMap };
  Axis<bool> is_multisample{this, "image", {{"depth_stencil", false}, {"multisample", true}}};
  Axis<Command> command{this,
                        "command",
                        {{"read", Command::kRead},
                         {"write", Command::kWrite},
                         {"fill", Command::kFill},
                         {"copy", Command::kCopy},
                         {"copy_to_buffer", Command::kCopyToBuffer},
                         {"copy_from_buffer", Command::kCopyFromBuffer},
                         {"map", Command::kMap}}};

  void run() override {
    const Image image = make(), other = make();
    // With room for every sample, should the command run.
    uint8_t* const bytes = hold(Bytes(64)).data();
    const auto buffer = poisoned_buffer(64);
    const cl::array<size_t, 3> origin{}, region{1, 1, 1};
    acquire({image, other});

    const std::string call =
        fmt::format("the {} with image = <a {} image>", command.label(), is_multisample.label());
    step(call);
    set_invalid_use();
    const cl_int code = error_of([&] {
      size_t pitch = 0;
      if (*command == Command::kRead) queue().enqueueReadImage(image, CL_TRUE, origin, region, 0, 0, bytes);
      if (*command == Command::kWrite) queue().enqueueWriteImage(image, CL_TRUE, origin, region, 0, 0, bytes);
      if (*command == Command::kFill) queue().enqueueFillImage(image, cl_float4{}, origin, region);
      if (*command == Command::kCopy) queue().enqueueCopyImage(image, other, origin, origin, region);
      if (*command == Command::kCopyToBuffer)
        queue().enqueueCopyImageToBuffer(image, buffer, origin, region, 0);
      if (*command == Command::kCopyFromBuffer)
        queue().enqueueCopyBufferToImage(buffer, image, 0, origin, region);
      if (*command == Command::kMap)
        queue().enqueueMapImage(image, CL_TRUE, CL_MAP_READ, origin, region, &pitch, nullptr);
    });

    expect_error(code, CL_INVALID_OPERATION, call);
    release({image, other});
  }

  Image make() {
    if (*is_multisample)
      return MultisampleTexture::make(*this, GlFormat::named("rgba8"), k2d.size, 4).share(*this);
    require_extension("cl_khr_gl_depth_images");
    return shared_image(k2d, GlFormat::named("depth24_stencil8"), CL_MEM_READ_ONLY).image;
  }
};
OCLTST_TEST(KernelOnlyImage,
            .rule =
                "OpenCL API, sections 5.3.13.1 and 5.3.13.2: a read, write, fill, copy or map of a "
                "depth-stencil or multi-sample image returns CL_INVALID_OPERATION.");

}  // namespace
}  // namespace ocltst::glinterop
