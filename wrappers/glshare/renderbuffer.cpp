#include "binding.hpp"
#include "image.hpp"

namespace ocltst::glshare {
namespace {

struct RenderbufferStorage {
  explicit RenderbufferStorage(GLuint name) {
    const Binding bound(glIsRenderbuffer, glBindRenderbuffer, GL_RENDERBUFFER, name);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &width);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &height);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &internal_format);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &samples);
  }

  bool operator==(const RenderbufferStorage&) const = default;

  GLint width = 0;
  GLint height = 0;
  GLint internal_format = 0;
  GLint samples = 0;
};

// GL moves no texels between the host and a renderbuffer without converting them, so they pass through a
// texture of the same format.
class Renderbuffer : public GlImage {
 public:
  Renderbuffer(GLuint name, const RenderbufferStorage& storage, const Format& format)
      : GlImage({CL_GL_OBJECT_RENDERBUFFER, name}, CL_MEM_OBJECT_IMAGE2D, format,
                {static_cast<size_t>(storage.width), static_cast<size_t>(storage.height), 1}),
        storage_(storage) {}

  void read_gl(std::byte* bytes) const override {
    const GLuint texture = make_texture(nullptr);
    copy(identity.name, GL_RENDERBUFFER, texture, GL_TEXTURE_2D);
    glGetTexImage(GL_TEXTURE_2D, 0, format_.layout, format_.type, bytes);
    glDeleteTextures(1, &texture);
    refuse_if_copy_failed();
  }

  void write_gl(const std::byte* bytes) const override {
    const GLuint texture = make_texture(bytes);
    copy(texture, GL_TEXTURE_2D, identity.name, GL_RENDERBUFFER);
    glDeleteTextures(1, &texture);
    refuse_if_copy_failed();
  }

 private:
  GLuint make_texture(const std::byte* bytes) const {
    refuse_unless(RenderbufferStorage(identity.name) == storage_, CL_INVALID_GL_OBJECT);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, storage_.internal_format, storage_.width, storage_.height, 0,
                 format_.layout, format_.type, bytes);
    return texture;
  }

  void copy(GLuint from, GLenum from_target, GLuint to, GLenum to_target) const {
    glCopyImageSubData(from, from_target, 0, 0, 0, 0, to, to_target, 0, 0, 0, 0, storage_.width,
                       storage_.height, 1);
  }

  RenderbufferStorage storage_;
};

}  // namespace

std::unique_ptr<GlObject> find_renderbuffer(cl_GLuint name) {
  const RenderbufferStorage storage(name);
  refuse_unless(storage.width > 0 && storage.height > 0, CL_INVALID_GL_OBJECT);
  refuse_unless(storage.samples == 0, CL_INVALID_OPERATION);
  const auto format = find_format(storage.internal_format);
  refuse_unless(format && !format->shown, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  return std::make_unique<Renderbuffer>(name, storage, *format);
}

}  // namespace ocltst::glshare
