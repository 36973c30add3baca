// Finds out for the runner whether a device shares with one kind of GL context. The answer is the set of
// measurements, each sent as soon as it is known, since the next call may crash:
//
//   context    A GL context of that kind was made.
//   listed     The device lists cl_khr_gl_sharing.
//   no_device  It does, but its driver says that it is not a device for this GL context.
//   shared     A shared texture was made. Some drivers can without listing the extension.
#include <ocltst/sdk/gl_test.hpp>

using namespace ocltst;

namespace {

class Probe : public GlTest {
  void run() override {
    const GlContext& gl_context = gl();
    found("context");

    if (lists_gl_sharing(host().device)) {
      found("listed");
      if (gl_context.is_offered_to(host().platform, host().device) == false) found("no_device");
    }

    const GLuint name = texture(GlFormat::named("rgba8"), {4, 4}).name();
    glFinish();
    cl_int code = CL_SUCCESS;
    const cl::Context shared(clCreateContext(gl_context.properties(host().platform).data(), 1, &host().device,
                                             nullptr, nullptr, &code));
    require(code == CL_SUCCESS, "clCreateContext with a GL context returned " + error_name(code));
    const Image image(clCreateFromGLTexture(shared(), CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, name, &code));
    require(code == CL_SUCCESS, "clCreateFromGLTexture returned " + error_name(code));
    expect(image() != nullptr, "clCreateFromGLTexture gives an image when it succeeds");
    found("shared");
  }

  void found(std::string_view fact) { measure(fact, 1, ""); }
};

OCLTST_TEST(Probe);

}  // namespace
