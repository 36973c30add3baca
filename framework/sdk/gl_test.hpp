// The header that a test of GL sharing includes. Its module is built with ocltst_add_module(... GL).
#pragma once

#include "gl_context.hpp"
#include "gl_texture.hpp"
#include "test.hpp"

namespace ocltst {

// A test whose context() shares with a GL context. A GL error fails the sub-test.
class GlTest : public Test {
 public:
  static constexpr bool kNeedsGl = true;

  // Makes the GL context current on the test's thread; call it before any GL function of your own. Skips
  // if there is none. It passes from one sub-test to the next, so leave its state as you found it.
  GlContext& gl();
  // Override it for another kind of context.
  virtual GlStyle gl_style() { return GlStyle::kCore; }

  // Each starts poisoned, and lasts until the sub-test's CL objects are gone.
  GlTexture& texture(const GlFormat& format, Extent size, GLenum target = GL_TEXTURE_2D, GLint levels = 1);
  GlRenderbuffer& renderbuffer(const GlFormat& format, Extent size);
  GlBuffer& gl_buffer(size_t size);
  Texels random_texels(const GlFormat& format, Extent size = {}) {
    return Texels::random(format, size, rng());
  }

  // Skips if the device lacks the format, or refuses a level above 0 as it may.
  Image share(const GlTexture& shared, GlPart part, cl_mem_flags flags, Where where = Where::current());
  Image share(const GlTexture& shared, cl_mem_flags flags = CL_MEM_READ_WRITE,
              Where where = Where::current()) {
    return share(shared, {}, flags, where);
  }
  Image share(const GlRenderbuffer& shared, cl_mem_flags flags = CL_MEM_READ_WRITE,
              Where where = Where::current());
  Buffer<uint8_t> share(const GlBuffer& shared, cl_mem_flags flags = CL_MEM_READ_WRITE,
                        Where where = Where::current());

  // Both synchronise as a driver without cl_khr_gl_event needs: glFinish before an acquire, and clFinish
  // after a release.
  cl::Event acquire(const std::vector<cl::Memory>& objects);
  cl::Event release(const std::vector<cl::Memory>& objects);

  // A failure attaches expected.png, actual.png and difference.png.
  bool expect_texels(const Texels& actual, const Texels& expected, std::string_view what = {},
                     Where where = Where::current());

  std::vector<cl_context_properties> context_properties() override;

 private:
  std::shared_ptr<void> context_properties_owner() override;

  std::shared_ptr<GlContext> gl_;
};

}  // namespace ocltst
