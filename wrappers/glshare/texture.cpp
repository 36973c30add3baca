#include <algorithm>
#include <array>
#include <bit>

#include "binding.hpp"
#include "image.hpp"

namespace ocltst::glshare {
namespace {

struct TextureKind {
  GLenum binding;
  cl_gl_object_type object_type;
  cl_mem_object_type image_type;
  size_t dimensions;  // As in glTexSubImage2D.
  size_t halved;      // How many of them shrink from one level to the next.
};

constexpr TextureKind texture_kinds[] = {
    {GL_TEXTURE_1D, CL_GL_OBJECT_TEXTURE1D, CL_MEM_OBJECT_IMAGE1D, 1, 1},
    {GL_TEXTURE_1D_ARRAY, CL_GL_OBJECT_TEXTURE1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 1},
    {GL_TEXTURE_2D, CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D, 2, 2},
    {GL_TEXTURE_RECTANGLE, CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D, 2, 0},
    {GL_TEXTURE_CUBE_MAP, CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D, 2, 2},
    {GL_TEXTURE_2D_ARRAY, CL_GL_OBJECT_TEXTURE2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, 2},
    {GL_TEXTURE_3D, CL_GL_OBJECT_TEXTURE3D, CL_MEM_OBJECT_IMAGE3D, 3, 3},
};

bool is_cube_face(GLenum target) {
  return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

const TextureKind& kind_of(GLenum target) {
  const GLenum binding = is_cube_face(target) ? GL_TEXTURE_CUBE_MAP : target;
  const auto* kind = std::ranges::find(texture_kinds, binding, &TextureKind::binding);
  refuse_unless(kind != std::end(texture_kinds) && target != GL_TEXTURE_CUBE_MAP, CL_INVALID_VALUE);
  return *kind;
}

struct Level {
  // Of the bound texture. `target` names a face of a cube map.
  Level(GLenum target, GLint number) {
    glGetTexLevelParameteriv(target, number, GL_TEXTURE_WIDTH, &size[0]);
    glGetTexLevelParameteriv(target, number, GL_TEXTURE_HEIGHT, &size[1]);
    glGetTexLevelParameteriv(target, number, GL_TEXTURE_DEPTH, &size[2]);
    glGetTexLevelParameteriv(target, number, GL_TEXTURE_INTERNAL_FORMAT, &internal_format);
    glGetTexLevelParameteriv(target, number, GL_TEXTURE_BORDER, &border);
  }

  bool operator==(const Level&) const = default;

  std::array<GLint, 3> size{};
  GLint internal_format = 0;
  GLint border = 0;
};

class BoundTexture : Binding {
 public:
  BoundTexture(GLenum face, GLuint name)
      : Binding(glIsTexture, glBindTexture, kind_of(face).binding, name), face_(face), kind_(kind_of(face)) {}

  GLint first_level() const { return parameter(GL_TEXTURE_BASE_LEVEL); }

  // What OpenGL calls q.
  GLint last_level() const {
    const Level base(face_, first_level());
    GLint longest = 1;
    for (size_t i = 0; i < kind_.halved; ++i) longest = std::max(longest, base.size[i]);
    const auto halvings = static_cast<GLint>(std::bit_width<unsigned>(longest)) - 1;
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

    const GLint last = filter == GL_NEAREST || filter == GL_LINEAR ? first_level() : last_level();
    const GLenum first_face = is_cube_face(face_) ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : face_;
    const GLenum last_face = is_cube_face(face_) ? GL_TEXTURE_CUBE_MAP_NEGATIVE_Z : face_;
    Level expected(face_, first_level());
    for (GLint number = first_level(); number <= last; ++number) {
      for (GLenum face = first_face; face <= last_face; ++face) {
        if (Level(face, number) != expected) return false;
      }
      for (size_t i = 0; i < kind_.halved; ++i) expected.size[i] = std::max(expected.size[i] / 2, 1);
    }
    return true;
  }

 private:
  GLint parameter(GLenum name) const {
    GLint value = 0;
    glGetTexParameteriv(target(), name, &value);
    return value;
  }

  GLenum face_;
  const TextureKind& kind_;
};

class Texture : public GlImage {
 public:
  Texture(GLenum target, GLuint name, GLint number, const Level& level, const Format& format)
      : GlImage({kind_of(target).object_type, name, target, number}, kind_of(target).image_type, format,
                {static_cast<size_t>(level.size[0]), static_cast<size_t>(level.size[1]),
                 static_cast<size_t>(level.size[2])}),
        level_(level) {}

  void read_gl(std::byte* bytes) const override {
    const BoundTexture texture(identity.target, identity.name);
    refuse_unless(Level(identity.target, identity.level) == level_, CL_INVALID_GL_OBJECT);
    glGetTexImage(identity.target, identity.level, format_.layout, format_.type, bytes);
    refuse_if_copy_failed();
  }

  void write_gl(const std::byte* bytes) const override {
    const auto [type, name, target, number] = identity;
    const auto [width, height, depth] = level_.size;
    const BoundTexture texture(target, name);
    refuse_unless(Level(target, number) == level_, CL_INVALID_GL_OBJECT);
    if (format_.shown) return;  // Nothing in CL can have changed it, and the mirror lacks the stencil.
    if (const size_t dimensions = kind_of(target).dimensions; dimensions == 1) {
      glTexSubImage1D(target, number, 0, width, format_.layout, format_.type, bytes);
    } else if (dimensions == 2) {
      glTexSubImage2D(target, number, 0, 0, width, height, format_.layout, format_.type, bytes);
    } else {
      glTexSubImage3D(target, number, 0, 0, 0, width, height, depth, format_.layout, format_.type, bytes);
    }
    refuse_if_copy_failed();
  }

 private:
  Level level_;
};

}  // namespace

std::unique_ptr<GlObject> find_texture(cl_GLenum target, cl_GLuint name, cl_GLint level) {
  if (target == GL_TEXTURE_BUFFER) return find_buffer_texture(name, level);
  const BoundTexture texture(target, name);
  refuse_unless(level >= texture.first_level() && level <= texture.last_level(), CL_INVALID_MIP_LEVEL);
  const Level found(target, level);
  refuse_unless(std::ranges::min(found.size) > 0, CL_INVALID_GL_OBJECT);
  refuse_unless(found.border == 0, CL_INVALID_OPERATION);
  const auto format = find_format(found.internal_format);
  refuse_unless(format.has_value(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  refuse_unless(texture.is_complete(format->is_integer), CL_INVALID_GL_OBJECT);
  return std::make_unique<Texture>(target, name, level, found, *format);
}

bool is_2d_target(cl_GLenum target) {
  return target == GL_TEXTURE_2D || target == GL_TEXTURE_RECTANGLE || is_cube_face(target);
}

}  // namespace ocltst::glshare
