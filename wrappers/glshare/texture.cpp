#include <algorithm>
#include <array>
#include <bit>

#include "formats.hpp"
#include "gl_object.hpp"
#include "share_group.hpp"

namespace ocltst::glshare {
namespace {

struct Level {
  GLint width = 0;
  GLint height = 0;
  GLint internal_format = 0;
  GLint border = 0;

  bool operator==(const Level&) const = default;
};

// Binding anew is what makes another context's changes visible. Unbinding lets a deleted texture go.
class BoundTexture {
 public:
  BoundTexture(GLenum target, GLuint name) : target_(target) {
    refuse_unless(glIsTexture(name), CL_INVALID_GL_OBJECT);
    glGetError();
    glBindTexture(target, name);
    refuse_unless(glGetError() == GL_NO_ERROR, CL_INVALID_GL_OBJECT);
  }

  ~BoundTexture() { glBindTexture(target_, 0); }

  GLint parameter(GLenum name) const {
    GLint value = 0;
    glGetTexParameteriv(target_, name, &value);
    return value;
  }

  Level level(GLint number) const {
    Level found;
    glGetTexLevelParameteriv(target_, number, GL_TEXTURE_WIDTH, &found.width);
    glGetTexLevelParameteriv(target_, number, GL_TEXTURE_HEIGHT, &found.height);
    glGetTexLevelParameteriv(target_, number, GL_TEXTURE_INTERNAL_FORMAT, &found.internal_format);
    glGetTexLevelParameteriv(target_, number, GL_TEXTURE_BORDER, &found.border);
    return found;
  }

  GLint first_level() const { return parameter(GL_TEXTURE_BASE_LEVEL); }

  // What OpenGL calls q.
  GLint last_level() const {
    const Level base = level(first_level());
    const auto halvings =
        static_cast<GLint>(std::bit_width<unsigned>(std::max({base.width, base.height, 1}))) - 1;
    const GLint last = std::min(first_level() + halvings, parameter(GL_TEXTURE_MAX_LEVEL));
    if (parameter(GL_TEXTURE_IMMUTABLE_FORMAT) == GL_FALSE) return last;
    return std::min(last, parameter(GL_TEXTURE_IMMUTABLE_LEVELS) - 1);
  }

  // OpenGL 4.6, 8.17 "Texture Completeness".
  bool is_complete(bool is_integer) const {
    const GLint filter = parameter(GL_TEXTURE_MIN_FILTER);
    const bool is_nearest = (filter == GL_NEAREST || filter == GL_NEAREST_MIPMAP_NEAREST) &&
                            parameter(GL_TEXTURE_MAG_FILTER) == GL_NEAREST;
    if (is_integer && !is_nearest) return false;
    if (filter == GL_NEAREST || filter == GL_LINEAR) return true;

    Level expected = level(first_level());
    for (GLint number = first_level() + 1, last = last_level(); number <= last; ++number) {
      expected.width = std::max(expected.width / 2, 1);
      expected.height = std::max(expected.height / 2, 1);
      if (level(number) != expected) return false;
    }
    return true;
  }

 private:
  GLenum target_;
};

class Texture2D : public GlObject {
 public:
  Texture2D(GLuint name, GLint number, const Level& level, const Format& format)
      : GlObject({CL_GL_OBJECT_TEXTURE2D, name, GL_TEXTURE_2D, number}),
        level_(level),
        format_(format),
        region_{static_cast<size_t>(level.width), static_cast<size_t>(level.height), 1} {}

  size_t size() const override { return region_[0] * region_[1] * format_.texel_size; }

  void read_gl(std::byte* bytes) const override {
    const BoundTexture texture(identity.target, identity.name);
    refuse_unless(texture.level(identity.level) == level_, CL_INVALID_GL_OBJECT);
    glGetTexImage(identity.target, identity.level, format_.layout, format_.type, bytes);
    refuse_unless(glGetError() == GL_NO_ERROR, CL_OUT_OF_RESOURCES);
  }

  void write_gl(const std::byte* bytes) const override {
    const BoundTexture texture(identity.target, identity.name);
    refuse_unless(texture.level(identity.level) == level_, CL_INVALID_GL_OBJECT);
    glTexSubImage2D(identity.target, identity.level, 0, 0, level_.width, level_.height, format_.layout,
                    format_.type, bytes);
    refuse_unless(glGetError() == GL_NO_ERROR, CL_OUT_OF_RESOURCES);
  }

  cl_mem create_mirror(const cl_icd_dispatch& driver, cl_context context, cl_mem_flags flags) const override {
    const cl_image_desc shape{
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = region_[0], .image_height = region_[1]};
    cl_int error = CL_SUCCESS;
    cl_mem image = driver.clCreateImage(context, flags, &format_.cl, &shape, nullptr, &error);
    refuse_unless(error != CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    refuse_on_error(error);
    return image;
  }

  cl_int read_cl(const cl_icd_dispatch& driver, const Command& command, std::byte* bytes) const override {
    return driver.clEnqueueReadImage(command.queue, command.mirror, CL_FALSE, origin_.data(), region_.data(),
                                     0, 0, bytes, 1, &command.after, command.done);
  }

  cl_int write_cl(const cl_icd_dispatch& driver, const Command& command,
                  const std::byte* bytes) const override {
    return driver.clEnqueueWriteImage(command.queue, command.mirror, CL_FALSE, origin_.data(), region_.data(),
                                      0, 0, bytes, 1, &command.after, command.done);
  }

 private:
  static constexpr std::array<size_t, 3> origin_{};
  Level level_;
  Format format_;
  std::array<size_t, 3> region_;
};

}  // namespace

std::unique_ptr<GlObject> find_texture_2d(cl_GLuint name, cl_GLint level) {
  const BoundTexture texture(GL_TEXTURE_2D, name);
  refuse_unless(level >= texture.first_level() && level <= texture.last_level(), CL_INVALID_MIP_LEVEL);
  const Level found = texture.level(level);
  refuse_unless(found.width > 0 && found.height > 0, CL_INVALID_GL_OBJECT);
  refuse_unless(found.border == 0, CL_INVALID_OPERATION);
  const auto format = find_format(found.internal_format);
  refuse_unless(format.has_value(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  refuse_unless(texture.is_complete(format->is_integer), CL_INVALID_GL_OBJECT);
  return std::make_unique<Texture2D>(name, level, found, *format);
}

}  // namespace ocltst::glshare
