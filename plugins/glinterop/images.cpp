// Kernels on shared images: "Creating Image Objects From OpenGL Textures and Renderbuffers".
#include "kernel_access.hpp"

namespace ocltst::glinterop {
namespace {

class Texture : public KernelAccess {
  Axis<Shape> shape{this, "shape", {k1d, k1dArray, kBufferTexture, k2d, kRectangle, k2dArray, k3d}};
  Axis<GlFormat> format{this, "format",
                        gl_formats({"rgba8", "rgba32f", "rgba16f", "rgba16i", "rgba32ui", "r8", "rg16ui"})};
  Axis<Access> access{this, "access", kAccesses};

  void run() override {
    use_twice(shared_image(*shape, *format, access->flags), *access, *format, shape->size);
  }
};
OCLTST_TEST(Texture, .rule =
                         "OpenCL API, section 5.3.13: a GL texture of any target can be shared as the "
                         "matching type of image, and a kernel and GL see each other's changes to it.");

class CubeFace : public KernelAccess {
  Axis<GLenum> face{this,
                    "face",
                    {{"positive_x", 0},
                     {"negative_x", 1},
                     {"positive_y", 2},
                     {"negative_y", 3},
                     {"positive_z", 4},
                     {"negative_z", 5}}};
  Axis<GlFormat> format{this, "format", gl_formats({"rgba8", "rgba32ui"})};
  Axis<Access> access{this, "access", kAccesses};

  void run() override {
    require_shared_images();
    use_part(texture(*format, kCube.size, GL_TEXTURE_CUBE_MAP), {.face = *face}, *access);
  }
};
OCLTST_TEST(
    CubeFace,
    .rule = "OpenCL API, section 5.3.13: a face of a cube map is shared as a 2D image of exactly that face.");

// The last level is one texel across, but an array keeps all its layers.
class MipLevel : public KernelAccess {
  Axis<Shape> shape{this, "shape", {k1d, k1dArray, k2d, kCube, k2dArray, k3d}};
  Axis<GLint> level{this, "level", {0, 1, 2, {"last", -1}}};
  Axis<Access> access{this, "access", kAccesses};

  void run() override {
    require_shared_images();
    const GlPart part{.level = *level < 0 ? shape->levels - 1 : *level,
                      .face = shape->target == GL_TEXTURE_CUBE_MAP ? 3U : 0U};
    use_part(texture(GlFormat::named("rgba8"), shape->size, shape->target, shape->levels), part, *access);
  }
};
OCLTST_TEST(MipLevel, .rule =
                          "OpenCL API, section 5.3.13: a shared image is exactly the mip level that was "
                          "asked for, with all its layers.");

class BaseLevel : public KernelAccess {
  Axis<GLint> level{this, "level", {2, 3}};
  Axis<Access> access{this, "access", kAccesses};

  void run() override {
    require_shared_images();
    GlTexture& whole = texture(GlFormat::named("rgba8"), k2d.size, GL_TEXTURE_2D, k2d.levels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 2);
    use_part(whole, {.level = *level}, *access);
  }
};
OCLTST_TEST(BaseLevel, .rule =
                           "OpenCL API, section 5.3.13: a shared image is the mip level that was asked for, "
                           "counted from level 0 wherever GL_TEXTURE_BASE_LEVEL is.");

// The formats that every GL can render to. R16F is left to TextureCopy, and sRGB is converted by a blit.
class Renderbuffer : public KernelAccess {
  Axis<GlFormat> format{this, "format", gl_formats({"rgba8",   "rgba16",  "rgba16f", "rgba32f",  "rgba8i",
                                                    "rgba16i", "rgba32i", "rgba8ui", "rgba16ui", "rgba32ui",
                                                    "r8",      "r16",     "r32f",    "r16i",     "r32ui",
                                                    "rg8",     "rg16f",   "rg32f",   "rg8i",     "rg16ui"})};
  Axis<Access> access{this, "access", kAccesses};

  void run() override {
    use_twice(shared_image(kRenderbuffer, *format, access->flags), *access, *format, kRenderbuffer.size);
  }
};
OCLTST_TEST(Renderbuffer, .rule =
                              "OpenCL API, section 5.3.13: a GL renderbuffer is shared as a 2D image, and a "
                              "kernel and GL see each other's changes to it.");

// A GPU may only note a clear and carry it out later, so nothing but the acquire reads it back.
class ClearedRenderbuffer : public InteropTest {
  Axis<GlFormat> format{this, "format", gl_formats({"rgba8", "rgba32f", "rgba16i", "rgba32ui"})};

  void run() override {
    require_shared_images();
    GlRenderbuffer& target = renderbuffer(*format, {512, 256});
    const Image image = share(target, CL_MEM_READ_ONLY);
    for (const char* use : {"first colour", "second colour"}) {
      const Texels colour = random_texels(*format);
      target.clear(colour);
      acquire({image});
      expect_texels(load(image, *format, target.size()), colour.repeated(target.size()), use);
      release({image});
    }
  }
};
OCLTST_TEST(ClearedRenderbuffer, .rule =
                                     "OpenCL API, section 5.5.13.1: after glFinish and an acquire, a kernel "
                                     "sees the colour that GL cleared a shared renderbuffer to.");

class TextureCopy : public InteropTest {
  Axis<GlFormat> format{this, "format", gl_formats({"r16f", "rg16f", "rgba16f"})};

  void run() override {
    const SharedImage from = shared_image(k2d, *format, CL_MEM_READ_ONLY);
    const SharedImage to = shared_image(k2d, *format, CL_MEM_WRITE_ONLY);
    const Texels texels = random_texels(*format, k2d.size);
    from.upload(texels);

    acquire({from.image, to.image});
    launch_texels("load", from.image, to.image, *format, k2d.size);
    release({from.image, to.image});

    expect_texels(to.read(), texels);
  }
};
OCLTST_TEST(TextureCopy, .rule =
                             "OpenCL API, sections 5.3.13 and 5.5.13: a kernel may read one acquired texture "
                             "and write another, and after the release GL sees what it wrote.");

class PartsTogether : public InteropTest {
  struct Whole {
    const char* label;
    Shape shape;
    GLint levels;
  };
  Axis<Whole> whole{
      this,
      "whole",
      {Whole{"faces", kCube, 1}, Whole{"levels", k2d, k2d.levels}, Whole{"faces_and_levels", kCube, 3}}};

  void run() override {
    require_shared_images();
    const GlFormat& format = GlFormat::named("rgba8");
    GlTexture& shared = texture(format, whole->shape.size, whole->shape.target, whole->levels);
    const auto parts = shared.parts();
    std::vector<Image> images;
    std::vector<Texels> texels;
    for (const GlPart part : parts) {
      images.push_back(share(shared, part, CL_MEM_READ_WRITE));
      shared.upload(texels.emplace_back(random_texels(format, shared.size(part))), part);
    }

    acquire({images.begin(), images.end()});
    for (size_t i = 0; i < parts.size(); ++i) {
      expect_texels(load(images[i], format, texels[i].size), texels[i], fmt::format("image {} in CL", i));
      texels[i] = random_texels(format, texels[i].size);
      store(images[i], texels[i]);
    }
    release({images.begin(), images.end()});

    for (size_t i = 0; i < parts.size(); ++i)
      expect_texels(shared.read(parts[i]), texels[i], fmt::format("image {} in GL", i));
  }
};
OCLTST_TEST(PartsTogether, .rule =
                               "OpenCL API, section 5.3.13: each face and level of a texture can be shared "
                               "as an image of its own, and all can be acquired at once.");

}  // namespace
}  // namespace ocltst::glinterop
