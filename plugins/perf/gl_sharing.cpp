// What handing two textures from GL to CL and back costs. A driver that copies them takes longer for more
// texels.
#include <ocltst/sdk/gl_test.hpp>

#include "sampler.hpp"

namespace perf {
namespace {

class GlHandOver : public ocltst::GlTest {
  Axis<bool> acquiring{this, "command", {{"acquire", true}, {"release", false}}};
  Axis<ocltst::Extent> size{this, "size", {{"64x64", {64, 64}}, {"1920x1080", {1920, 1080}}}};
  Sampler sampler{this};

  void run() override {
    const auto& format = ocltst::GlFormat::named("rgba8");
    auto& source = texture(format, *size);
    auto& destination = texture(format, *size);
    const std::vector<cl::Memory> images{share(source, CL_MEM_READ_ONLY),
                                         share(destination, CL_MEM_WRITE_ONLY)};
    const cl::Kernel copy = kernel("copy.cl", "copy_float");
    ocltst::Texels colour = random_texels(format);

    const Timing timing = sampler.sample([&] {
      // Both sides write each time, so neither command has nothing to do.
      colour = random_texels(format);
      source.clear(colour);
      glFinish();
      const double to_acquire = seconds_of([&] { acquire(images).wait(); });
      launch(copy, {.global = {size->width, size->height}}, images[0], images[1]).wait();
      const double to_release = seconds_of([&] { release(images); });
      return *acquiring ? to_acquire : to_release;
    });

    expect_texels(destination.read(), colour.repeated(*size));
    sampler.report_time("time", timing);
  }
};
const ocltst::Register<GlHandOver> gl_hand_over(
    "GlHandOver", traits("OpenCL API, section 5.5.13: after an acquire CL sees what GL wrote to a shared "
                         "texture, and after a release GL sees what CL wrote. No speed is required."));

}  // namespace
}  // namespace perf
