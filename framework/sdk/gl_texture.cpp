#include "gl_texture.hpp"

#include <fmt/core.h>

#include <array>

namespace ocltst {
namespace {

template <typename Component>
std::array<Component, 4> clear_value(const Texels& colour) {
  std::array<Component, 4> value{};
  for (size_t channel = 0; channel < colour.format.channels; ++channel) {
    value[channel] = static_cast<Component>(colour.value(0, channel));
  }
  return value;
}

}  // namespace

void check_gl(const char* call) {
  const GLenum error = glGetError();
  if (error != GL_NO_ERROR) throw GlError(fmt::format("{} gave GL error {:#06x}", call, error));
}

GlTexture::GlTexture(GlFormat format, Extent size) : format_(std::move(format)), size_(size) {
  if (size.depth != 1) throw std::invalid_argument("a 2D texture has a depth of 1");
  glGenTextures(1, &name_);
  glBindTexture(target_, name_);
  glTexParameteri(target_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(target_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(target_, 0, format_.internal_format, size.width, size.height, 0, format_.layout, format_.type,
               Texels(format_, size).bytes.data());
  check_gl("glTexImage2D");
}

GlTexture::~GlTexture() { glDeleteTextures(1, &name_); }

void GlTexture::upload(const Texels& texels) {
  glBindTexture(target_, name_);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(target_, 0, 0, 0, texels.size.width, texels.size.height, texels.format.layout,
                  texels.format.type, texels.bytes.data());
  check_gl("glTexSubImage2D");
}

void GlTexture::clear(const Texels& colour) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name_, 0);
  // glClear is undefined for an integer texture.
  if (format_.kind == GlFormat::Kind::kUnsigned) {
    glClearBufferuiv(GL_COLOR, 0, clear_value<GLuint>(colour).data());
  } else if (format_.kind == GlFormat::Kind::kSigned) {
    glClearBufferiv(GL_COLOR, 0, clear_value<GLint>(colour).data());
  } else {
    glClearBufferfv(GL_COLOR, 0, clear_value<GLfloat>(colour).data());
  }
  glDeleteFramebuffers(1, &framebuffer);
  check_gl("glClearBuffer");
}

Texels GlTexture::read() const {
  Texels texels(format_, size_);
  // Binding anew is what makes a change from outside this context visible.
  glBindTexture(target_, name_);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTexImage(target_, 0, format_.layout, format_.type, texels.bytes.data());
  check_gl("glGetTexImage");
  return texels;
}

}  // namespace ocltst
