#include "interop_test.hpp"

#include <bit>

#include <ocltst/sdk/extension.hpp>

namespace ocltst::glinterop {
namespace {

const char* kernel_infix(cl_mem_object_type type) {
  switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
      return "1d";
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      return "1d_buffer";
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return "1d_array";
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return "2d_array";
    case CL_MEM_OBJECT_IMAGE3D:
      return "3d";
    default:
      return "2d";
  }
}

}  // namespace

std::vector<GlFormat> gl_formats(std::initializer_list<const char*> labels) {
  std::vector<GlFormat> formats;
  for (const char* label : labels) formats.push_back(GlFormat::named(label));
  return formats;
}

void InteropTest::require_shared_images() {
  require_images();
  require_version(1, 2);
}

SharedImage InteropTest::shared_image(const Shape& shape, const GlFormat& format, cl_mem_flags flags) {
  require_shared_images();
  const auto describe = [&](auto& object, GLenum target, cl_mem_object_type type) {
    return SharedImage{share(object, flags),
                       object.name(),
                       target,
                       type,
                       [&object](const Texels& texels) { object.upload(texels); },
                       [&object] { return object.read(); }};
  };
  if (shape.target == GL_RENDERBUFFER)
    return describe(renderbuffer(format, shape.size), GL_RENDERBUFFER, CL_MEM_OBJECT_IMAGE2D);
  GlTexture& made = texture(format, shape.size, shape.target);
  return describe(made, made.target(), made.image_type());
}

Image InteropTest::plain_image(const GlFormat& format, Extent size) {
  return hold(poisoned_image(format.cl, {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                         .image_width = size.width,
                                         .image_height = size.height * size.depth}));
}

void InteropTest::launch_texels(const char* verb, const Image& image, const Image& plain,
                                const GlFormat& format, Extent size) {
  const auto name =
      fmt::format("{}_{}_{}", verb, kernel_infix(image.getInfo<CL_MEM_TYPE>()), format.kernel_type());
  const cl_int4 lengths{{cl_int(size.width), cl_int(size.height), cl_int(size.depth), 1}};
  launch(kernel("glinterop.cl", name), kWorkItems, image, plain, lengths);
}

Texels InteropTest::load(const Image& image, const GlFormat& format, Extent size) {
  const Image plain = plain_image(format, size);
  launch_texels("load", image, plain, format, size);
  Texels texels(format, size);
  texels.bytes = read_image(plain);
  return texels;
}

void InteropTest::store(const Image& image, const Texels& texels) {
  if (image.getInfo<CL_MEM_TYPE>() == CL_MEM_OBJECT_IMAGE3D) require_extension("cl_khr_3d_image_writes");
  const Image plain = plain_image(texels.format, texels.size);
  write_image(plain, texels.bytes);
  launch_texels("store", image, plain, texels.format, texels.size);
}

cl::Event InteropTest::add(const Buffer<uint8_t>& buffer, uint8_t amount, Launch how) {
  how.global = kWorkItems;
  return launch(kernel("glinterop.cl", "add"), how, buffer, cl_int(buffer.count()), amount);
}

Bytes InteropTest::plus(Bytes bytes, uint8_t amount) {
  for (uint8_t& byte : bytes) byte += amount;
  return bytes;
}

void InteropTest::expect_read(const std::vector<cl_uint>& read_bits, const Texels& texels, size_t channels,
                              std::string_view what) {
  const GlFormat& format = texels.format;
  std::vector<cl_uint> integers(read_bits.size());
  std::vector<float> actual(read_bits.size()), expected(read_bits.size());
  for (size_t i = 0; i < read_bits.size(); ++i) {
    const double value = texels.value(i / channels, i % channels);
    if (format.kernel_type() != "float") integers[i] = static_cast<int64_t>(value);
    expected[i] = static_cast<float>(value);
    actual[i] = std::bit_cast<float>(read_bits[i]);
  }
  // OpenCL C, "Conversion Rules": 1.5 ulp from the true value, or 2 in the embedded profile, and `expected`
  // is rounded. For 24 bits there is no rule.
  const Tolerance tolerance{.ulps = format.kind == GlFormat::Kind::kFloat ? 0 : 2.5,
                            .absolute = format.type == GL_UNSIGNED_INT_24_8 ? 0x1p-24 : 0};
  if (format.kernel_type() == "float") {
    expect_near(actual, expected, tolerance, what);
  } else {
    expect_equal(read_bits, integers, what);
  }
}

Fence& InteropTest::fence() {
  require_extension("cl_khr_gl_event");
  context();
  Fence& made = hold(Fence(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), glDeleteSync));
  glFlush();
  check_gl("glFenceSync");
  return made;
}

cl::Event InteropTest::event_from(GLsync sync) {
  return cl::Event(check_created([&](cl_int* code) { return event_from_sync()(context()(), sync, code); },
                                 "clCreateEventFromGLsyncKHR"));
}

decltype(&clCreateEventFromGLsyncKHR) InteropTest::event_from_sync() {
  return extension_function<decltype(clCreateEventFromGLsyncKHR)>(*this, "cl_khr_gl_event",
                                                                  "clCreateEventFromGLsyncKHR");
}

// Not extension_function(), since some drivers share without listing the extension.
decltype(&clGetGLContextInfoKHR) InteropTest::gl_context_query() {
  constexpr const char* kName = "clGetGLContextInfoKHR";
  void* const address = has_version(1, 2) ? clGetExtensionFunctionAddressForPlatform(host().platform, kName)
                                          : clGetExtensionFunctionAddress(kName);
  if (address != nullptr) return reinterpret_cast<decltype(&clGetGLContextInfoKHR)>(address);
  require_extension("cl_khr_gl_sharing");
  fail(fmt::format("the platform has no address for {}", kName));
}

}  // namespace ocltst::glinterop
