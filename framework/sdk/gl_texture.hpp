// GL objects. Each belongs to the context that is current when it is made, used and destroyed.
#pragma once

#include <stdexcept>

#include "gl_texels.hpp"

namespace ocltst {

class GlError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws GlError, naming `call`, if GL has recorded an error.
void check_gl(const char* call);

// A complete 2D texture of one level, which starts poisoned.
class GlTexture {
 public:
  GlTexture(GlFormat format, Extent size);
  GlTexture(const GlTexture&) = delete;
  GlTexture& operator=(const GlTexture&) = delete;
  ~GlTexture();

  GLenum target() const { return target_; }
  GLuint name() const { return name_; }
  const GlFormat& format() const { return format_; }
  Extent size() const { return size_; }

  // Texels of another format are converted by GL.
  void upload(const Texels& texels);
  // Clears to the first texel of `colour` through a framebuffer.
  void clear(const Texels& colour);
  Texels read() const;

 private:
  GLenum target_ = GL_TEXTURE_2D;
  GLuint name_ = 0;
  GlFormat format_;
  Extent size_;
};

}  // namespace ocltst
