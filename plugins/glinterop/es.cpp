// clCreateContext: over EGL the GL context may be one of OpenGL ES, whose objects are shared in the same way.
#include "kernel_access.hpp"

namespace ocltst::glinterop {
namespace {

class EsTest : public KernelAccess {
  GlStyle gl_style() override { return GlStyle::kEs; }

  // Nothing obliges a driver to share with every kind of context, unless it offers to.
  void open() override {
    const cl_int code = error_of([&] { context(); });
    const bool is_declined = code == CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR || code == CL_INVALID_OPERATION;
    if (is_declined && !gl().is_offered_to(host().platform, host().device).value_or(false))
      skip("the driver does not share with OpenGL ES: " + error_name(code));
    check(code, "clCreateContext");
  }
};

class EsBuffer : public EsTest {
  void run() override {
    GlBuffer& store = gl_buffer(1001);
    const auto shared = share(store);
    for (const char* use : {"first use", "second use"}) {
      const Bytes bytes = random_bytes(store.size());
      store.upload(bytes);
      acquire({shared});
      add(shared, 3);
      release({shared});
      expect_equal(store.read(), plus(bytes, 3), use);
    }
  }
};
OCLTST_TEST(EsBuffer, .rule =
                          "OpenCL API, sections 4.4 and 5.2.6: a context may share with OpenGL ES over EGL, "
                          "and then a kernel and GL see each other's changes to a shared buffer.");

// The formats are among those that OpenGL ES 3.0 must render to, since it can read no others back.
class EsImage : public EsTest {
  Axis<Shape> shape{this, "shape", {k2d, kCube, k2dArray, k3d, kRenderbuffer}};
  Axis<GlFormat> format{this, "format", gl_formats({"rgba8"})};
  Axis<Access> access{this, "access", kAccesses};
  Block formats{this, shape.with({k2d, kRenderbuffer}),
                format.with(gl_formats({"r8", "rgba32ui", "rg16ui"}))};

  void run() override {
    use_twice(shared_image(*shape, *format, access->flags), *access, *format, shape->size);
  }
};
OCLTST_TEST(EsImage,
            .rule =
                "OpenCL API, sections 4.4 and 5.3.13: a context may share with OpenGL ES over EGL, and then "
                "a kernel and GL see each other's changes to a shared texture or renderbuffer.");

// Programs for OpenGL ES 2.0 give a texture no sized format.
class EsUnsizedTexture : public EsTest {
  Axis<Access> access{this, "access", kAccesses};

  void run() override {
    GlFormat format = GlFormat::named("rgba8");
    format.internal_format = GL_RGBA;
    use_twice(shared_image(k2d, format, access->flags), *access, format, k2d.size);
  }
};
OCLTST_TEST(EsUnsizedTexture, .rule =
                                  "OpenCL API, section 5.3.3.3: a texture with the unsized format GL_RGBA "
                                  "and 8-bit channels can be shared, as CL_RGBA or CL_BGRA.");

}  // namespace
}  // namespace ocltst::glinterop
