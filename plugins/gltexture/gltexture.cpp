#include <ocltst/sdk/gl_test.hpp>

using namespace ocltst;

namespace {

// How the source gets its texels: an upload, a clear through a framebuffer, or an upload that GL converts.
enum class Mode { kCopy, kRender, kFromShorts };

const std::vector<GlFormat> kMainFormats = {GlFormat::named("rgba32ui"), GlFormat::named("rgba8"),
                                            GlFormat::named("rgba16"), GlFormat::named("rgba32f")};

std::vector<GlFormat> other_formats() {
  auto formats = GlFormat::all();
  for (const GlFormat& taken : kMainFormats) std::erase(formats, taken);
  // Left to libglinterop.so. PoCL 3.1 cannot store it, and this module is a new machine's first run.
  std::erase(formats, GlFormat::named("r16f"));
  return formats;
}

class OCLGLTexture : public GlTest {
  Axis<GlFormat> format{this, "format", kMainFormats};
  Axis<Mode> mode{this, "mode", {{"copy", Mode::kCopy}}};
  Axis<Extent> size{this, "size", {{"", {512, 512}}}};

  Block rendered{this, mode.with({{"render", Mode::kRender}})};
  Block every_format{this, format.with(other_formats())};
  Block converted{this, format.with({GlFormat::named("rgba16")}), mode.with({{"shorts", Mode::kFromShorts}})};
  Block odd_sizes{this, mode.with({{"copy", Mode::kCopy}, {"render", Mode::kRender}}),
                  size.with({{"333x77", {333, 77}}, {"1x129", {1, 129}}})};
  // Rows that are not a multiple of four bytes long.
  Block odd_rows{this, format.with({GlFormat::named("r8"), GlFormat::named("r16")}),
                 size.with({{"333x77", {333, 77}}})};

  void run() override {
    if (format->cl.image_channel_order == CL_sRGBA) require_extension("cl_khr_srgb_image_writes");
    GlTexture& source = texture(*format, *size);
    GlTexture& destination = texture(*format, *size);
    const Image from = share(source, CL_MEM_READ_ONLY);
    const Image to = share(destination, CL_MEM_WRITE_ONLY);
    const cl::Kernel copy = kernel("copy.cl", "copy_" + format->kernel_type());

    const auto copy_and_check = [&](std::string_view what) {
      step(what);
      const Texels expected = paint(source);
      acquire({from, to});
      launch(copy, {.global = {size->width, size->height}}, from, to);
      release({from, to});
      expect_texels(destination.read(), expected, what);
    };
    copy_and_check("first copy");
    if (*mode == Mode::kRender) copy_and_check("second copy");
  }

  // Gives the texture new texels, and returns them.
  Texels paint(GlTexture& source) {
    if (*mode == Mode::kRender) {
      // Not read back: that would resolve a deferred clear, which is the acquire's job.
      const Texels colour = random_texels(*format);
      source.clear(colour);
      return colour.repeated(*size);
    }
    if (*mode == Mode::kFromShorts) {
      source.upload(random_texels(GlFormat::named("rgba16_snorm"), *size));
      return source.read();  // How it rounds is up to GL.
    }
    Texels texels = random_texels(*format, *size);
    source.upload(texels);
    return texels;
  }
};

OCLTST_TEST(OCLGLTexture, .rule =
                              "OpenCL API, section 5.5.13: after an acquire a kernel sees what GL wrote to a "
                              "shared texture, and after a release GL sees what the kernel wrote.");

}  // namespace
