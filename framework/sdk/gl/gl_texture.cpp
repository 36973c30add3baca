#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include <ocltst/sdk/gl_calls.hpp>
#include <ocltst/sdk/gl_texture.hpp>

namespace ocltst {
namespace {

struct TargetShape {
  GLenum target;
  cl_mem_object_type image_type;
  int dimensions;  // As in glTexImage2D.
  int halved;      // How many of them shrink from one level to the next.
};

const TargetShape& shape_of(GLenum target) {
  static constexpr TargetShape shapes[] = {
      {GL_TEXTURE_1D, CL_MEM_OBJECT_IMAGE1D, 1, 1},
      {GL_TEXTURE_1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 1},
      {GL_TEXTURE_BUFFER, CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, 0},
      {GL_TEXTURE_2D, CL_MEM_OBJECT_IMAGE2D, 2, 2},
      {GL_TEXTURE_RECTANGLE, CL_MEM_OBJECT_IMAGE2D, 2, 0},
      {GL_TEXTURE_CUBE_MAP, CL_MEM_OBJECT_IMAGE2D, 2, 2},
      {GL_TEXTURE_2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, 2},
      {GL_TEXTURE_3D, CL_MEM_OBJECT_IMAGE3D, 3, 3},
  };
  const auto* shape = std::ranges::find(shapes, target, &TargetShape::target);
  if (shape == std::end(shapes))
    throw std::invalid_argument(fmt::format("{:#06x} is no texture target", target));
  return *shape;
}

GLenum attachment_of(const GlFormat& format) {
  if (format.has_stencil()) return GL_DEPTH_STENCIL_ATTACHMENT;
  return format.has_depth() ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
}

// Bound to `binding` for as long as it lives.
class Framebuffer {
 public:
  // With all layers of level 0.
  Framebuffer(GLenum binding, const GlTexture& texture) : Framebuffer(binding, texture.format()) {
    // OpenGL ES 3.0 lacks the general form.
    if (texture.target() == GL_TEXTURE_2D) {
      glFramebufferTexture2D(binding, attachment_of(texture.format()), GL_TEXTURE_2D, texture.name(), 0);
    } else {
      glFramebufferTexture(binding, attachment_of(texture.format()), texture.name(), 0);
    }
  }
  Framebuffer(GLenum binding, const GlRenderbuffer& renderbuffer)
      : Framebuffer(binding, renderbuffer.format()) {
    glFramebufferRenderbuffer(binding, attachment_of(renderbuffer.format()), GL_RENDERBUFFER,
                              renderbuffer.name());
  }
  // With nothing attached yet.
  Framebuffer(GLenum binding, const GlFormat& format) {
    glGenFramebuffers(1, &name_);
    glBindFramebuffer(binding, name_);
    if (!format.has_depth()) return;
    // Before OpenGL 4.1, a framebuffer that names a colour buffer which it lacks is incomplete.
    const GLenum none = GL_NONE;
    if (binding != GL_READ_FRAMEBUFFER) glDrawBuffers(1, &none);
    if (binding != GL_DRAW_FRAMEBUFFER) glReadBuffer(none);
  }
  ~Framebuffer() { glDeleteFramebuffers(1, &name_); }

 private:
  GLuint name_ = 0;
};

template <typename Component>
std::array<Component, 4> clear_value(const Texels& colour) {
  std::array<Component, 4> value{};
  for (size_t channel = 0; channel < colour.format.channels; ++channel) {
    value[channel] = static_cast<Component>(colour.value(0, channel));
  }
  return value;
}

void clear_attached(const auto& object, const Texels& colour) {
  const Framebuffer framebuffer(GL_FRAMEBUFFER, object);
  // glClear is undefined for an integer format.
  if (object.format().has_depth()) {
    glClearBufferfv(GL_DEPTH, 0, clear_value<GLfloat>(colour).data());
  } else if (object.format().kind == GlFormat::Kind::kUnsigned) {
    glClearBufferuiv(GL_COLOR, 0, clear_value<GLuint>(colour).data());
  } else if (object.format().kind == GlFormat::Kind::kSigned) {
    glClearBufferiv(GL_COLOR, 0, clear_value<GLint>(colour).data());
  } else {
    glClearBufferfv(GL_COLOR, 0, clear_value<GLfloat>(colour).data());
  }
  check_gl("glClearBuffer");
}

void blit(const auto& from, const auto& to) {
  const Framebuffer source(GL_READ_FRAMEBUFFER, from);
  const Framebuffer destination(GL_DRAW_FRAMEBUFFER, to);
  const auto [width, height, depth] = from.size();
  // What a framebuffer lacks is left out.
  constexpr GLbitfield kAll = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, kAll, GL_NEAREST);
  check_gl("glBlitFramebuffer");
}

bool is_es() {
  const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
  return version != nullptr && std::string_view(version).starts_with("OpenGL ES");
}

// OpenGL ES reads a texture only through a framebuffer, with four channels, and an integer as 32 bits.
void read_through_framebuffer(const GlTexture& texture, GlPart part, Texels& texels) {
  const GlFormat& format = texels.format;
  const bool is_signed = format.kind == GlFormat::Kind::kSigned;
  const bool is_integer = is_signed || format.kind == GlFormat::Kind::kUnsigned;
  const GLenum integer_type = is_signed ? GL_INT : GL_UNSIGNED_INT;
  const size_t read_size = is_integer ? 4 : format.channel_size;
  const auto [width, height, depth] = texels.size;
  std::vector<uint8_t> layer(width * height * 4 * read_size);
  const Framebuffer framebuffer(GL_READ_FRAMEBUFFER, format);
  uint8_t* out = texels.bytes.data();
  for (size_t z = 0; z < depth; ++z) {
    if (texture.image_type() == CL_MEM_OBJECT_IMAGE2D) {
      glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.target(part), texture.name(),
                             part.level);
    } else {
      glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.name(), part.level, z);
    }
    glReadPixels(0, 0, width, height, is_integer ? GL_RGBA_INTEGER : GL_RGBA,
                 is_integer ? integer_type : format.type, layer.data());
    check_gl("glReadPixels");
    for (size_t channel = 0; channel < width * height * 4; ++channel) {
      if (channel % 4 < format.channels)
        out = std::copy_n(&layer[channel * read_size], format.channel_size, out);
    }
  }
}

}  // namespace

void check_gl(const char* call) {
  const GLenum error = glGetError();
  if (error != GL_NO_ERROR) throw GlError(fmt::format("{} gave GL error {:#06x}", call, error));
}

GlBuffer::GlBuffer(size_t size) : size_(size) {
  glGenBuffers(1, &name_);
  glBindBuffer(GL_ARRAY_BUFFER, name_);
  glBufferData(GL_ARRAY_BUFFER, size, poisoned(size).data(), GL_DYNAMIC_DRAW);
  check_gl("glBufferData");
}

GlBuffer::~GlBuffer() { glDeleteBuffers(1, &name_); }

void GlBuffer::upload(const std::vector<uint8_t>& bytes) {
  glBindBuffer(GL_ARRAY_BUFFER, name_);
  glBufferSubData(GL_ARRAY_BUFFER, 0, bytes.size(), bytes.data());
  check_gl("glBufferSubData");
}

std::vector<uint8_t> GlBuffer::read() const {
  auto bytes = poisoned(size_);
  glBindBuffer(GL_ARRAY_BUFFER, name_);
  if (is_es()) {
    const void* mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, size_, GL_MAP_READ_BIT);
    check_gl("glMapBufferRange");
    std::copy_n(static_cast<const uint8_t*>(mapped), size_, bytes.data());
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return bytes;
  }
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, size_, bytes.data());
  check_gl("glGetBufferSubData");
  return bytes;
}

GlTexture::GlTexture(GlFormat format, Extent size, GLenum target, GLint levels)
    : target_(target), levels_(levels), format_(std::move(format)), size_(size) {
  const int dimensions = shape_of(target).dimensions;
  if ((dimensions < 3 && size.depth != 1) || (dimensions < 2 && size.height != 1)) {
    throw std::invalid_argument(fmt::format("this kind of texture has only {} dimensions", dimensions));
  }
  glGenTextures(1, &name_);
  glBindTexture(target_, name_);
  if (target_ == GL_TEXTURE_BUFFER) {
    store_.emplace(size.width * format_.texel_size());
    glTexBuffer(target_, format_.internal_format, store_->name());
    check_gl("glTexBuffer");
    return;
  }
  glTexParameteri(target_, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
  glTexParameteri(target_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  if (levels > 1) glTexParameteri(target_, GL_TEXTURE_MAX_LEVEL, levels - 1);
  for (const GlPart part : parts()) define(part);
}

GlTexture::~GlTexture() { glDeleteTextures(1, &name_); }

GLenum GlTexture::target(GlPart part) const {
  return target_ == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + part.face : target_;
}

cl_mem_object_type GlTexture::image_type() const { return shape_of(target_).image_type; }

Extent GlTexture::size(GlPart part) const {
  const auto along = [&](int axis, size_t length) {
    return axis < shape_of(target_).halved ? std::max<size_t>(length >> part.level, 1) : length;
  };
  return {along(0, size_.width), along(1, size_.height), along(2, size_.depth)};
}

std::vector<GlPart> GlTexture::parts() const {
  std::vector<GlPart> all;
  for (GLint level = 0; level < levels_; ++level) {
    for (GLenum face = 0; face < (target_ == GL_TEXTURE_CUBE_MAP ? 6 : 1); ++face)
      all.push_back({level, face});
  }
  return all;
}

void GlTexture::define(GlPart part) {
  const Texels poison(format_, size(part));
  const auto [width, height, depth] = poison.size;
  const auto call = [&](auto function, auto... lengths) {
    function(target(part), part.level, format_.internal_format, lengths..., 0, format_.layout, format_.type,
             poison.bytes.data());
  };
  const int dimensions = shape_of(target_).dimensions;
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (dimensions == 1) call(glTexImage1D, width);
  if (dimensions == 2) call(glTexImage2D, width, height);
  if (dimensions == 3) call(glTexImage3D, width, height, depth);
  check_gl("glTexImage");
}

void GlTexture::upload(const Texels& texels, GlPart part) {
  if (store_) return store_->upload(texels.bytes);
  const auto [width, height, depth] = texels.size;
  const auto call = [&](auto function, auto... box) {
    function(target(part), part.level, box..., texels.format.layout, texels.format.type, texels.bytes.data());
  };
  const int dimensions = shape_of(target_).dimensions;
  glBindTexture(target_, name_);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (dimensions == 1) call(glTexSubImage1D, 0, width);
  if (dimensions == 2) call(glTexSubImage2D, 0, 0, width, height);
  if (dimensions == 3) call(glTexSubImage3D, 0, 0, 0, width, height, depth);
  check_gl("glTexSubImage");
}

void GlTexture::clear(const Texels& colour) { clear_attached(*this, colour); }

Texels GlTexture::read(GlPart part) const {
  Texels texels(format_, size(part));
  if (store_) {
    texels.bytes = store_->read();
    return texels;
  }
  // Binding anew is what makes a change from outside this context visible.
  glBindTexture(target_, name_);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  if (is_es()) {
    read_through_framebuffer(*this, part, texels);
    return texels;
  }
  glGetTexImage(target(part), part.level, format_.layout, format_.type, texels.bytes.data());
  check_gl("glGetTexImage");
  // The rest of a stencil's own word is undefined.
  for (size_t at = 5; format_.has_stencil() && format_.channels == 2 && at < texels.bytes.size(); at += 8)
    std::fill_n(&texels.bytes[at], 3, 0);
  return texels;
}

GlRenderbuffer::GlRenderbuffer(GlFormat format, Extent size) : format_(std::move(format)), size_(size) {
  glGenRenderbuffers(1, &name_);
  glBindRenderbuffer(GL_RENDERBUFFER, name_);
  glRenderbufferStorage(GL_RENDERBUFFER, format_.internal_format, size.width, size.height);
  check_gl("glRenderbufferStorage");
  upload(Texels(format_, size));
}

GlRenderbuffer::~GlRenderbuffer() { glDeleteRenderbuffers(1, &name_); }

void GlRenderbuffer::upload(const Texels& texels) {
  GlTexture between(format_, size_);
  between.upload(texels);
  blit(between, *this);
}

void GlRenderbuffer::clear(const Texels& colour) { clear_attached(*this, colour); }

Texels GlRenderbuffer::read() const {
  const GlTexture between(format_, size_);
  blit(*this, between);
  return between.read();
}

}  // namespace ocltst
