// GL objects. Each belongs to the context that is current when it is made, used and destroyed, and starts
// poisoned.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "gl_texels.hpp"

namespace ocltst {

class GlError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws GlError, naming `call`, if GL has recorded an error.
void check_gl(const char* call);

class GlBuffer {
 public:
  explicit GlBuffer(size_t size);
  GlBuffer(const GlBuffer&) = delete;
  GlBuffer& operator=(const GlBuffer&) = delete;
  ~GlBuffer();

  GLuint name() const { return name_; }
  size_t size() const { return size_; }

  // Keeps the data store, which a CL object may share.
  void upload(const std::vector<uint8_t>& bytes);
  std::vector<uint8_t> read() const;

 private:
  GLuint name_ = 0;
  size_t size_;
};

// One image of a texture.
struct GlPart {
  GLint level = 0;
  GLenum face = 0;  // Of a cube map, from 0 to 5 in GL's order.

  bool operator==(const GlPart&) const = default;
};

// A complete texture.
class GlTexture {
 public:
  // `target` is one of GL_TEXTURE_1D, _1D_ARRAY, _BUFFER, _2D, _RECTANGLE, _CUBE_MAP, _2D_ARRAY and _3D.
  GlTexture(GlFormat format, Extent size, GLenum target = GL_TEXTURE_2D, GLint levels = 1);
  GlTexture(const GlTexture&) = delete;
  GlTexture& operator=(const GlTexture&) = delete;
  ~GlTexture();

  // As clCreateFromGLTexture takes it: for a cube map, the face.
  GLenum target(GlPart part = {}) const;
  cl_mem_object_type image_type() const;
  GLuint name() const { return name_; }
  const GlFormat& format() const { return format_; }
  Extent size(GlPart part = {}) const;
  std::vector<GlPart> parts() const;

  // Texels of another format are converted by GL, except for a buffer texture.
  void upload(const Texels& texels, GlPart part = {});
  // Clears level 0 to the first texel of `colour` through a framebuffer.
  void clear(const Texels& colour);
  // OpenGL ES reads only colour formats that it can render to.
  Texels read(GlPart part = {}) const;

 private:
  void define(GlPart part);

  GLenum target_;
  GLint levels_;
  GLuint name_ = 0;
  GlFormat format_;
  Extent size_;
  std::optional<GlBuffer> store_;  // Of a buffer texture.
};

// Its format must be one that GL can render to.
class GlRenderbuffer {
 public:
  GlRenderbuffer(GlFormat format, Extent size);
  GlRenderbuffer(const GlRenderbuffer&) = delete;
  GlRenderbuffer& operator=(const GlRenderbuffer&) = delete;
  ~GlRenderbuffer();

  GLuint name() const { return name_; }
  const GlFormat& format() const { return format_; }
  Extent size() const { return size_; }

  void upload(const Texels& texels);
  void clear(const Texels& colour);
  Texels read() const;

 private:
  GLuint name_ = 0;
  GlFormat format_;
  Extent size_;
};

}  // namespace ocltst
