// What a driver says of shared objects, contexts and commands.
#include <algorithm>

#include "interop_test.hpp"

namespace ocltst::glinterop {
namespace {

// "Querying OpenGL Object Information From an OpenCL Memory Object", and the queries of any memory object.
class ObjectQuery : public InteropTest {
 protected:
  void expect_object(const cl::Memory& memory, cl_mem_object_type type, cl_mem_flags flags,
                     cl_gl_object_type gl_type, GLuint gl_name) {
    expect_constant("mem_object_type", memory.getInfo<CL_MEM_TYPE>(), type, "CL_MEM_TYPE");
    expect_equal(memory.getInfo<CL_MEM_FLAGS>(), flags, "CL_MEM_FLAGS");
    expect_equal(memory.getInfo<CL_MEM_CONTEXT>()(), context()(), "CL_MEM_CONTEXT");
    // One at a time, since each may be NULL.
    auto answers = poisoned<cl_uint>(2);
    OCLTST_CHECK(clGetGLObjectInfo(memory(), answers.data(), nullptr));
    OCLTST_CHECK(clGetGLObjectInfo(memory(), nullptr, &answers[1]));
    expect_constant("gl_object_type", answers[0], gl_type, "the GL object's type");
    expect_equal(answers[1], gl_name, "the GL object's name");
  }

  void expect_texture(const Image& image, GLenum target, GLint level) {
    const auto ask = [&](cl_gl_texture_info name) {
      auto answer = poisoned<cl_uint>(2);
      size_t size = 0;
      OCLTST_CHECK(clGetGLTextureInfo(image(), name, 2 * sizeof(cl_uint), answer.data(), &size));
      expect_equal(size, sizeof(cl_uint), "the size of the answer");
      return answer[0];
    };
    expect_constant("gl_target", ask(CL_GL_TEXTURE_TARGET), target, "CL_GL_TEXTURE_TARGET");
    expect_equal(ask(CL_GL_MIPMAP_LEVEL), level, "CL_GL_MIPMAP_LEVEL");
  }

  // "Image Object Queries": a dimension that the type lacks is 0.
  void expect_size(const Image& image, cl_mem_object_type type, Extent size) {
    const bool is_3d = type == CL_MEM_OBJECT_IMAGE3D;
    const bool has_rows = is_3d || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const size_t layers = type == CL_MEM_OBJECT_IMAGE1D_ARRAY   ? size.height
                          : type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? size.depth
                                                                : 0;
    expect_equal(image.getImageInfo<CL_IMAGE_WIDTH>(), size.width, "CL_IMAGE_WIDTH");
    expect_equal(image.getImageInfo<CL_IMAGE_HEIGHT>(), has_rows ? size.height : 0, "CL_IMAGE_HEIGHT");
    expect_equal(image.getImageInfo<CL_IMAGE_DEPTH>(), is_3d ? size.depth : 0, "CL_IMAGE_DEPTH");
    expect_equal(image.getImageInfo<CL_IMAGE_ARRAY_SIZE>(), layers, "CL_IMAGE_ARRAY_SIZE");
  }
};

class BufferInfo : public ObjectQuery {
  Axis<cl_mem_flags> flags{this,
                           "flags",
                           {{"read_only", CL_MEM_READ_ONLY},
                            {"write_only", CL_MEM_WRITE_ONLY},
                            {"read_write", CL_MEM_READ_WRITE}}};

  void run() override {
    const GlBuffer& store = gl_buffer(1001);
    const auto shared = share(store, *flags);
    expect_object(shared, CL_MEM_OBJECT_BUFFER, *flags, CL_GL_OBJECT_BUFFER, store.name());
    expect_equal(shared.getInfo<CL_MEM_SIZE>(), store.size(), "CL_MEM_SIZE");
  }
};
OCLTST_TEST(BufferInfo,
            .rule =
                "OpenCL API, sections 5.5.9 and 5.5.6: a shared buffer tells its GL object's type and name, "
                "and its own type, flags, context and size.",
            .severity = Severity::kMinor);

class ImageInfo : public ObjectQuery {
  Axis<Shape> shape{this, "shape", kShapes};

  void run() override {
    const SharedImage shared = shared_image(*shape, GlFormat::named("rgba32f"), CL_MEM_READ_ONLY);
    expect_object(shared.image, shared.image_type, CL_MEM_READ_ONLY, shape->object_type, shared.name);
    if (shape->target != GL_RENDERBUFFER) expect_texture(shared.image, shared.target, 0);
    expect_size(shared.image, shared.image_type, shape->size);
  }
};
OCLTST_TEST(ImageInfo,
            .rule =
                "OpenCL API, sections 5.5.9 and 5.3.9: a shared image tells its GL object's type, name, "
                "target and level, and its own type, flags, context and size.",
            .severity = Severity::kMinor);

class DepthInfo : public ObjectQuery {
  Axis<Shape> shape{this, "shape", {k2d, k2dArray}};
  Axis<GlFormat> format{this, "format", GlFormat::depths()};

  void run() override {
    require_extension("cl_khr_gl_depth_images");
    const GlTexture& whole = texture(*format, shape->size, shape->target);
    expect(has_image_format(format->cl, whole.image_type(), CL_MEM_READ_ONLY),
           "clGetSupportedImageFormats lists the format");
    const Image image = share(whole, CL_MEM_READ_ONLY);
    expect_object(image, whole.image_type(), CL_MEM_READ_ONLY, shape->object_type, whole.name());
    expect_texture(image, whole.target(), 0);
    expect_size(image, whole.image_type(), shape->size);
    const cl_image_format shown = image.getImageInfo<CL_IMAGE_FORMAT>();
    expect_constant("channel_order", shown.image_channel_order, format->cl.image_channel_order, "the order");
    expect_constant("channel_type", shown.image_channel_data_type, format->cl.image_channel_data_type,
                    "the type");
    expect_equal(image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>(), format->texel_size(), "CL_IMAGE_ELEMENT_SIZE");
  }
};
OCLTST_TEST(DepthInfo,
            .rule =
                "OpenCL API, sections 5.3.3.3 and 5.5.9: each GL depth and depth-stencil format maps to the "
                "image format that the table gives, which the device lists for reading. The image tells that "
                "format and its GL object.",
            .severity = Severity::kMinor);

class LevelInfo : public ObjectQuery {
  Axis<Shape> shape{this, "shape", {k1d, k1dArray, k2d, kCube, k2dArray, k3d}};

  void run() override {
    require_shared_images();
    const GlTexture& whole = texture(GlFormat::named("rgba8"), shape->size, shape->target, 3);
    const GlPart part = whole.parts().back();
    const Image image = share(whole, part, CL_MEM_READ_WRITE);
    expect_texture(image, whole.target(part), part.level);
    expect_size(image, whole.image_type(), whole.size(part));
  }
};
OCLTST_TEST(LevelInfo,
            .rule =
                "OpenCL API, sections 5.5.9 and 5.3.9: a shared mip level tells its GL target and level, and "
                "has that level's size.",
            .severity = Severity::kMinor);

class OldEntryPoint : public ObjectQuery {
  Axis<Shape> shape{this, "shape", {k2d, kRectangle, kCube, k3d}};

  void run() override {
    const GlFormat& format = GlFormat::named("rgba8ui");
    GlTexture& whole = texture(format, shape->size, shape->target);
    require_image_format(format.cl, whole.image_type(), CL_MEM_READ_ONLY);
    const Texels texels = random_texels(format, shape->size);
    whole.upload(texels);
    const Image image(shape->target == GL_TEXTURE_3D
                          ? OCLTST_CREATE(clCreateFromGLTexture3D, context()(), CL_MEM_READ_ONLY,
                                          whole.target(), 0, whole.name())
                          : OCLTST_CREATE(clCreateFromGLTexture2D, context()(), CL_MEM_READ_ONLY,
                                          whole.target(), 0, whole.name()));
    expect_object(image, whole.image_type(), CL_MEM_READ_ONLY, shape->object_type, whole.name());
    acquire({image});
    expect_equal(read_image(image), texels.bytes);
    release({image});
  }
};
OCLTST_TEST(
    OldEntryPoint,
    .rule =
        "OpenCL API, sections 5.3.13 and E.2: clCreateFromGLTexture2D and clCreateFromGLTexture3D, which are "
        "deprecated, still share a texture as clCreateFromGLTexture does.");

class FormatMapping : public InteropTest {
  Axis<GlFormat> format{this, "format", GlFormat::all()};

  void run() override {
    const Image image = shared_image(k2d, *format, CL_MEM_READ_ONLY).image;
    const cl_image_format mapped = image.getImageInfo<CL_IMAGE_FORMAT>();
    expect_constant("channel_type", mapped.image_channel_data_type, format->cl.image_channel_data_type,
                    "the channel type");
    expect_equal(image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>(), format->texel_size(), "CL_IMAGE_ELEMENT_SIZE");
    const cl_channel_order order = mapped.image_channel_order;
    if (format->internal_format != GL_RGBA8 && format->internal_format != GL_RGBA) {
      expect_constant("channel_order", order, format->cl.image_channel_order, "the channel order");
    } else {
      // The table tells the two unsized formats apart by their upload, which GL need not remember.
      expect(order == CL_RGBA || order == CL_BGRA, "the channel order is CL_RGBA or CL_BGRA");
    }
  }
};
OCLTST_TEST(FormatMapping,
            .rule =
                "OpenCL API, section 5.3.3.3: a texture in any GL format of the table can be shared, and has "
                "the channel order and type that the table gives.",
            .severity = Severity::kMinor);

class ContextDevices : public InteropTest {
  void run() override {
    context();
    const auto all = devices(CL_DEVICES_FOR_GL_CONTEXT_KHR);
    const auto current = devices(CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR);
    expect_equal(std::ranges::count(all, host().device), 1, "times that the sharing device is listed");
    expect(current.size() <= 1, "there is at most one current device");
    for (cl_device_id one : current)
      expect(std::ranges::count(all, one) == 1, "the current device is among all");
  }

  std::vector<cl_device_id> devices(cl_gl_context_info name) {
    const auto query = gl_context_query();
    const auto properties = gl().properties(host().platform);
    size_t size = 0;
    check(query(properties.data(), name, 0, nullptr, &size), "clGetGLContextInfoKHR");
    expect_equal(size % sizeof(cl_device_id), 0, "bytes beyond whole devices");
    std::vector<cl_device_id> found(size / sizeof(cl_device_id));
    if (size > 0) check(query(properties.data(), name, size, found.data(), nullptr), "clGetGLContextInfoKHR");
    return found;
  }
};
OCLTST_TEST(ContextDevices,
            .rule =
                "OpenCL API, section 5.18: clGetGLContextInfoKHR lists each device that can share with a GL "
                "context, and the current device is among them.",
            .severity = Severity::kMinor);

class ContextProperties : public InteropTest {
  Axis<bool> from_type{this, "from", {{"from_device", false}, {"from_type", true}}};

  void run() override {
    const auto properties = gl().properties(host().platform);
    const cl_device_type type = device().getInfo<CL_DEVICE_TYPE>() & ~CL_DEVICE_TYPE_DEFAULT;
    if (*from_type) {
      std::vector<cl::Device> alike;
      platform().getDevices(type, &alike);
      require(alike.size() == 1, "the platform has other devices of this type, which need not share");
    }
    const cl::Context made(
        *from_type ? OCLTST_CREATE(clCreateContextFromType, properties.data(), type, nullptr, nullptr)
                   : OCLTST_CREATE(clCreateContext, properties.data(), 1, &host().device, nullptr, nullptr));
    expect_equal(made.getInfo<CL_CONTEXT_PROPERTIES>(), properties, "CL_CONTEXT_PROPERTIES");
    const cl::BufferGL shared(made, CL_MEM_READ_WRITE, gl_buffer(77).name());
    expect_equal(shared.getInfo<CL_MEM_SIZE>(), 77, "the size of a buffer shared with it");
  }
};
OCLTST_TEST(ContextProperties,
            .rule =
                "OpenCL API, section 4.4: clCreateContext and clCreateContextFromType both take the "
                "properties of a GL context, and CL_CONTEXT_PROPERTIES gives them back.",
            .severity = Severity::kMinor);

class CommandEvent : public InteropTest {
  Axis<cl_command_type> command{
      this,
      "command",
      {{"acquire", CL_COMMAND_ACQUIRE_GL_OBJECTS}, {"release", CL_COMMAND_RELEASE_GL_OBJECTS}}};

  void run() override {
    const auto shared = share(gl_buffer(1001));
    const cl::Event acquired = acquire({shared});
    const cl::Event released = release({shared});
    const cl::Event& event = *command == CL_COMMAND_ACQUIRE_GL_OBJECTS ? acquired : released;
    expect_constant("command_type", event.getInfo<CL_EVENT_COMMAND_TYPE>(), *command,
                    "CL_EVENT_COMMAND_TYPE");
    expect_equal(event.getInfo<CL_EVENT_COMMAND_QUEUE>()(), queue()(), "CL_EVENT_COMMAND_QUEUE");
    expect_equal(event.getInfo<CL_EVENT_CONTEXT>()(), context()(), "CL_EVENT_CONTEXT");
    expect_equal(event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE,
                 "the status after clFinish");
  }
};
OCLTST_TEST(CommandEvent,
            .rule =
                "OpenCL API, section 5.11.1: the event of an acquire or a release has that command's own "
                "type, and a queue, context and status like any other.",
            .severity = Severity::kMinor);

}  // namespace
}  // namespace ocltst::glinterop
