// cl_khr_gl_depth_images: depth, with or without stencil, is shared as colour is.
#include "interop_test.hpp"

namespace ocltst::glinterop {
namespace {

class DepthTest : public InteropTest {
 protected:
  void open() override { require_extension("cl_khr_gl_depth_images"); }

  void launch_depths(const char* verb, const Image& image, Extent size, const cl::Buffer& depths) {
    const bool is_array = image.getInfo<CL_MEM_TYPE>() == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    launch(kernel("depth.cl", fmt::format("{}_2d{}", verb, is_array ? "_array" : ""), newest_c_option()),
           {.global = {size.width, size.height, size.depth}}, image, depths);
  }

  void expect_depths(const Image& image, const Texels& texels, std::string_view what) {
    const auto depths = poisoned_buffer<cl_uint>(texels.size.count());
    launch_depths("load", image, texels.size, depths);
    expect_read(read(depths), texels, 1, what);
  }
};

class DepthRead : public DepthTest {
  Axis<Shape> shape{this, "shape", {k2d, kRectangle, kCube, k2dArray}};
  Axis<GlFormat> format{this, "format", GlFormat::depths()};
  // Only a texture may have a stencil.
  Block renderbuffers{this, shape.with({kRenderbuffer}), format.with(gl_formats({"depth16", "depth32f"}))};

  void run() override {
    const SharedImage shared = shared_image(*shape, *format, CL_MEM_READ_ONLY);
    for (const char* use : {"first use", "second use"}) {
      const Texels texels = random_texels(*format, shape->size);
      shared.upload(texels);
      acquire({shared.image});
      expect_depths(shared.image, texels, use);
      release({shared.image});
      expect_texels(shared.read(), texels, fmt::format("in GL after the {}", use));
    }
  }
};
OCLTST_TEST(DepthRead, .rule =
                           "OpenCL API, section 5.3.13.1: a kernel reads the depth that GL has in a shared "
                           "depth or depth-stencil image, and GL keeps the depth and the stencil.");

// Formats with a stencil need not be writable.
class DepthWrite : public DepthTest {
  Axis<Shape> shape{this, "shape", {k2d, kRectangle, kCube, k2dArray, kRenderbuffer}};
  Axis<GlFormat> format{this, "format", gl_formats({"depth16", "depth32f"})};

  void run() override {
    const SharedImage shared = shared_image(*shape, *format, CL_MEM_WRITE_ONLY);
    for (const char* use : {"first use", "second use"}) {
      const Texels texels = random_texels(*format, shape->size);
      std::vector<float> depths(texels.size.count());
      for (size_t i = 0; i < depths.size(); ++i) depths[i] = static_cast<float>(texels.value(i, 0));
      acquire({shared.image});
      launch_depths("store", shared.image, texels.size, buffer_from(depths));
      release({shared.image});
      expect_texels(shared.read(), texels, use);
    }
  }
};
OCLTST_TEST(DepthWrite, .rule =
                            "OpenCL API, sections 5.3.13 and 5.5.13: after a release, GL sees the depth that "
                            "a kernel wrote to a shared depth image.");

// A GPU keeps a depth buffer compressed and may only note a clear, so nothing but the acquire reads it back.
class DepthCleared : public DepthTest {
  Axis<GlFormat> format{this, "format", GlFormat::depths()};

  void run() override {
    GlTexture& target = texture(*format, {133, 69});
    const Image image = share(target, CL_MEM_READ_ONLY);
    for (const char* use : {"first depth", "second depth"}) {
      const Texels depth = random_texels(*format);
      target.clear(depth);
      acquire({image});
      const auto depths = poisoned_buffer<float>(target.size().count());
      launch_depths("load", image, target.size(), depths);
      // A clear goes by way of a float, and GL may round that either way.
      const double step = format->kind == GlFormat::Kind::kFloat ? 0
                          : format->has_stencil()                ? 0x1p-22
                                                                 : 0x1.1p-16;
      expect_near(read(depths), std::vector(depths.count(), static_cast<float>(depth.value(0, 0))),
                  {.absolute = step}, use);
      release({image});
    }
  }
};
OCLTST_TEST(DepthCleared, .rule =
                              "OpenCL API, section 5.5.13.1: after glFinish and an acquire, a kernel sees "
                              "the depth that GL cleared a shared image to.");

class DepthCommand : public DepthTest {
  Axis<GlFormat> format{this, "format", gl_formats({"depth16", "depth32f"})};

  void run() override {
    const SharedImage shared = shared_image(k2d, *format);
    const Texels there = random_texels(*format, k2d.size), back = random_texels(*format, k2d.size);
    shared.upload(there);
    acquire({shared.image});
    expect_equal(read_image(shared.image), there.bytes, "in CL");
    write_image(shared.image, back.bytes);
    release({shared.image});
    expect_texels(shared.read(), back, "in GL");
  }
};
OCLTST_TEST(DepthCommand, .rule =
                              "OpenCL API, sections 5.3.13 and 5.3.4: the host may read and write a shared "
                              "depth image that has no stencil, as it does any other image.");

}  // namespace
}  // namespace ocltst::glinterop
