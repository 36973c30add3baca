#pragma once

#include "interop_test.hpp"

namespace ocltst::glinterop {

// An array if it has more than one layer.
class MultisampleTexture {
 public:
  // Skips unless the device can share it and GL makes it with just that many samples. The test holds it.
  static MultisampleTexture& make(InteropTest& test, const GlFormat& format, Extent size, GLsizei samples);

  MultisampleTexture(const MultisampleTexture&) = delete;
  MultisampleTexture& operator=(const MultisampleTexture&) = delete;
  ~MultisampleTexture() { glDeleteTextures(1, &name_); }

  GLenum target() const { return target_; }
  GLuint name() const { return name_; }

  // Draws the texels into one sample of each, which is the only way to write it. A stencil is left alone.
  void draw(const Texels& texels, GLuint sample);
  Image share(InteropTest& test) const;

 private:
  explicit MultisampleTexture(GLenum binding) : target_(binding) { glGenTextures(1, &name_); }

  GLenum target_;
  GLuint name_ = 0;
};

}  // namespace ocltst::glinterop
