// What the tests of this module have in common. Sections are those of the OpenCL 3.0 API specification.
#pragma once

#include <functional>
#include <memory>

#include <ocltst/sdk/gl_calls.hpp>
#include <ocltst/sdk/gl_test.hpp>

namespace ocltst::glinterop {

// A kind of GL image. The sizes are odd, so that no row or slice has a natural pitch.
struct Shape {
  const char* label;
  GLenum target;
  Extent size;
  cl_gl_object_type object_type;
  GLint levels = 1;  // In a whole chain of mip levels.
};

inline constexpr Shape k1d{"1d", GL_TEXTURE_1D, {333}, CL_GL_OBJECT_TEXTURE1D, 9};
inline constexpr Shape k1dArray{"1d_array", GL_TEXTURE_1D_ARRAY, {77, 5}, CL_GL_OBJECT_TEXTURE1D_ARRAY, 7};
inline constexpr Shape kBufferTexture{"buffer", GL_TEXTURE_BUFFER, {333}, CL_GL_OBJECT_TEXTURE_BUFFER};
inline constexpr Shape k2d{"2d", GL_TEXTURE_2D, {133, 21}, CL_GL_OBJECT_TEXTURE2D, 8};
inline constexpr Shape kRectangle{"rectangle", GL_TEXTURE_RECTANGLE, {133, 21}, CL_GL_OBJECT_TEXTURE2D};
inline constexpr Shape kCube{"cube", GL_TEXTURE_CUBE_MAP, {37, 37}, CL_GL_OBJECT_TEXTURE2D, 6};
inline constexpr Shape k2dArray{
    "2d_array", GL_TEXTURE_2D_ARRAY, {37, 21, 5}, CL_GL_OBJECT_TEXTURE2D_ARRAY, 6};
inline constexpr Shape k3d{"3d", GL_TEXTURE_3D, {37, 21, 11}, CL_GL_OBJECT_TEXTURE3D, 6};
inline constexpr Shape kRenderbuffer{"renderbuffer", GL_RENDERBUFFER, {133, 21}, CL_GL_OBJECT_RENDERBUFFER};

inline constexpr Shape kShapes[] = {k1d,      k1dArray, kBufferTexture, k2d, kRectangle, kCube,
                                    k2dArray, k3d,      kRenderbuffer};

std::vector<GlFormat> gl_formats(std::initializer_list<const char*> labels);

// A renderbuffer, or the first image of a texture, and the CL image that shares it.
struct SharedImage {
  Image image;
  GLuint name;
  GLenum target;
  cl_mem_object_type image_type;
  std::function<void(const Texels&)> upload;
  std::function<Texels()> read;
};

using Fence = std::unique_ptr<std::remove_pointer_t<GLsync>, void (*)(GLsync)>;

class InteropTest : public GlTest {
 public:
  static constexpr size_t kWorkItems = 256;

  // clCreateFromGLTexture and most types of image came with 1.2.
  void require_shared_images();
  SharedImage shared_image(const Shape& shape, const GlFormat& format,
                           cl_mem_flags flags = CL_MEM_READ_WRITE);

  // What a kernel reads from an acquired image. It goes by way of an image that is not shared, since a copy
  // between two shared ones would hide a layout that is wrong in the same way in both.
  Texels load(const Image& image, const GlFormat& format, Extent size);
  // Has a kernel write them to an acquired image.
  void store(const Image& image, const Texels& texels);
  void launch_texels(const char* verb, const Image& image, const Image& plain, const GlFormat& format,
                     Extent size);

  // Has a kernel add `amount` to each byte.
  cl::Event add(const Buffer<uint8_t>& buffer, uint8_t amount, Launch how = {});
  static Bytes plus(Bytes bytes, uint8_t amount);

  // Checks 32-bit channels that a kernel has read against the first `channels` of each texel.
  void expect_read(const std::vector<cl_uint>& read_bits, const Texels& texels, size_t channels,
                   std::string_view what);

  // A fence after GL's commands so far, flushed. Skips without cl_khr_gl_event.
  Fence& fence();
  cl::Event event_from(GLsync sync);

  // Extension functions that a loader need not export.
  decltype(&clCreateEventFromGLsyncKHR) event_from_sync();
  decltype(&clGetGLContextInfoKHR) gl_context_query();

 private:
  Image plain_image(const GlFormat& format, Extent size);
};

}  // namespace ocltst::glinterop
