// cl_khr_gl_msaa_sharing: "Restrictions on Multi-Sample Images".
#include "multisample_texture.hpp"

namespace ocltst::glinterop {
namespace {

class MultisampleRead : public InteropTest {
  Axis<Shape> shape{this, "shape", {k2d, k2dArray}};
  Axis<GlFormat> format{this, "format",
                        gl_formats({"rgba8", "rgba16f", "rgba32f", "rgba16i", "rgba32ui", "depth16",
                                    "depth32f", "depth24_stencil8", "depth32f_stencil8"})};
  Axis<GLsizei> samples{this, "samples", {4}};
  Block other_counts{this, format.with(gl_formats({"rgba8", "depth32f"})), samples.with({2, 8})};

  void run() override {
    const Extent size = shape->size;
    MultisampleTexture& drawn = MultisampleTexture::make(*this, *format, size, *samples);
    std::vector<Texels> of_sample;
    for (GLsizei sample = 0; sample < *samples; ++sample)
      drawn.draw(of_sample.emplace_back(random_texels(*format, size)), sample);
    const Image image = drawn.share(*this);
    const cl::Kernel loading =
        kernel("multisample.cl",
               fmt::format("load_{}_{}", shape->label, format->has_depth() ? "depth" : format->kernel_type()),
               newest_c_option());
    const size_t channels = format->has_depth() ? 1 : 4;
    const auto answers = poisoned_buffer<cl_int>(5);

    acquire({image});
    for (GLsizei sample = 0; sample < *samples; ++sample) {
      const auto values = poisoned_buffer<cl_uint>(size.count() * channels);
      launch(loading, {.global = {size.width, size.height, size.depth}}, image, values, sample, answers);
      expect_read(read(values), of_sample[sample], channels, fmt::format("sample {}", sample));
    }
    release({image});

    const cl_int width = size.width, height = size.height;
    expect_equal(read(answers), std::vector{width, height, width, height, *samples},
                 "get_image_width, get_image_height, get_image_dim and get_image_num_samples");
  }
};
OCLTST_TEST(MultisampleRead,
            .rule =
                "OpenCL API, section 5.3.13.2: a kernel reads each sample of a shared multi-sample texture "
                "as GL drew it, and can ask for its size and its number of samples.");

class MultisampleInfo : public InteropTest {
  Axis<Shape> shape{this, "shape", {k2d, k2dArray}};
  Axis<GLsizei> samples{this, "samples", {{"plain", 1}, 4}};

  void run() override {
    require_extension("cl_khr_gl_msaa_sharing");
    const GlFormat& format = GlFormat::named("rgba8");
    const auto* many =
        *samples > 1 ? &MultisampleTexture::make(*this, format, shape->size, *samples) : nullptr;
    const Image image = many ? many->share(*this) : shared_image(*shape, format, CL_MEM_READ_ONLY).image;
    const auto ask = [&](cl_gl_texture_info name) {
      cl_uint answer = poisoned<cl_uint>(1)[0];
      OCLTST_CHECK(clGetGLTextureInfo(image(), name, sizeof answer, &answer, nullptr));
      return answer;
    };
    expect_equal(ask(CL_GL_NUM_SAMPLES), *samples, "CL_GL_NUM_SAMPLES");
    expect_constant("gl_target", ask(CL_GL_TEXTURE_TARGET), many ? many->target() : shape->target,
                    "CL_GL_TEXTURE_TARGET");
    expect_equal(image.getImageInfo<CL_IMAGE_WIDTH>(), shape->size.width, "CL_IMAGE_WIDTH");
    expect_equal(image.getImageInfo<CL_IMAGE_HEIGHT>(), shape->size.height, "CL_IMAGE_HEIGHT");
  }
};
OCLTST_TEST(MultisampleInfo,
            .rule =
                "OpenCL API, section 5.5.9: CL_GL_NUM_SAMPLES is the number of samples that GL was given, "
                "and 1 for any other texture.",
            .severity = Severity::kMinor);

}  // namespace
}  // namespace ocltst::glinterop
