#include <fmt/core.h>

#include <algorithm>
#include <array>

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

// Bound to `binding` for as long as it lives.
class Framebuffer {
 public:
  Framebuffer(GLenum binding, const GlTexture& texture) : Framebuffer(binding) {
    glFramebufferTexture(binding, GL_COLOR_ATTACHMENT0, texture.name(), 0);
  }
  Framebuffer(GLenum binding, const GlRenderbuffer& renderbuffer) : Framebuffer(binding) {
    glFramebufferRenderbuffer(binding, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer.name());
  }
  ~Framebuffer() { glDeleteFramebuffers(1, &name_); }

 private:
  explicit Framebuffer(GLenum binding) {
    glGenFramebuffers(1, &name_);
    glBindFramebuffer(binding, name_);
  }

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
  if (object.format().kind == GlFormat::Kind::kUnsigned) {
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
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  check_gl("glBlitFramebuffer");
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
  glGetTexImage(target(part), part.level, format_.layout, format_.type, texels.bytes.data());
  check_gl("glGetTexImage");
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
