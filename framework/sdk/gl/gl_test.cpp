#include <thread>

#include <ocltst/sdk/gl_calls.hpp>
#include <ocltst/sdk/gl_test.hpp>
#include <ocltst/sdk/kept.hpp>
#include <ocltst/sdk/record.hpp>
#include <ocltst/sdk/wanted.hpp>

#include "gl_picture.hpp"

namespace ocltst {
namespace {

void tell_wanted_texel(Instance& test, const Texels& actual, const Texels& expected, size_t texel) {
  const GlFormat& format = expected.format;
  const ElementType lane{ElementType::kUnsigned, format.channel_size};
  for (size_t channel = 0; channel < format.channels; ++channel) {
    const auto is_right = [&](uint64_t bits) { return channel_matches(expected, texel, channel, bits); };
    if (is_right(actual.bits(texel, channel))) continue;
    return tell_wanted_around(test, lane,
                              &actual.bytes[(texel * format.channels + channel) * format.channel_size],
                              expected.bits(texel, channel), is_right);
  }
}

}  // namespace

GlContext& GlTest::gl() {
  if (gl_) return *gl_;
  const ocltst_host& running = host();
  const auto make = [&]() -> std::shared_ptr<GlContext> {
    try {
      return running.gl == OCLTST_GL_GLX ? GlContext::glx(gl_style())
                                         : GlContext::egl(running.platform, running.device, gl_style());
    } catch (const GlUnavailable& problem) {
      skip(problem.what());
    }
  };
  // A GL context is current on one thread at a time.
  const auto key = fmt::format("sdk gl {} {} {} {}", running.gl, static_cast<int>(gl_style()),
                               static_cast<void*>(running.device),
                               std::hash<std::thread::id>{}(std::this_thread::get_id()));
  const auto made = borrow_or_make<std::shared_ptr<GlContext>>(running, key, make);
  if (!made->make_current()) fail("the GL context cannot be made current");
  glGetError();  // A sub-test that failed may have left one.
  detail::tell_gl_context(*made);
  // Held before any GL object, so it leaves the thread after they are deleted.
  hold(std::shared_ptr<void>(nullptr, [made](void*) { made->leave_thread(); }));
  gl_ = made;
  return *gl_;
}

std::vector<cl_context_properties> GlTest::context_properties() { return gl().properties(); }

std::shared_ptr<void> GlTest::context_properties_owner() { return gl_; }

GlTexture& GlTest::texture(const GlFormat& format, Extent size, GLenum target, GLint levels) {
  gl();
  return *hold(std::make_unique<GlTexture>(format, size, target, levels));
}

GlRenderbuffer& GlTest::renderbuffer(const GlFormat& format, Extent size) {
  gl();
  return *hold(std::make_unique<GlRenderbuffer>(format, size));
}

GlBuffer& GlTest::gl_buffer(size_t size) {
  gl();
  return *hold(std::make_unique<GlBuffer>(size));
}

Image GlTest::share(const GlTexture& shared, GlPart part, cl_mem_flags flags, Where where) {
  require_image_format(shared.format().cl, shared.image_type(), flags);
  const auto create = [&](cl_int* code) {
    cl_mem image =
        clCreateFromGLTexture(context()(), flags, shared.target(part), part.level, shared.name(), code);
    if (part.level > 0 && (*code == CL_INVALID_OPERATION || *code == CL_INVALID_MIP_LEVEL))
      skip("the driver shares no mip level above 0: " + error_name(*code));
    return image;
  };
  return Image(check_created(create, "clCreateFromGLTexture", where));
}

Image GlTest::share(const GlRenderbuffer& shared, cl_mem_flags flags, Where where) {
  require_image_format(shared.format().cl, CL_MEM_OBJECT_IMAGE2D, flags);
  const auto create = [&](cl_int* code) {
    return clCreateFromGLRenderbuffer(context()(), flags, shared.name(), code);
  };
  return Image(check_created(create, "clCreateFromGLRenderbuffer", where));
}

Buffer<uint8_t> GlTest::share(const GlBuffer& shared, cl_mem_flags flags, Where where) {
  const auto create = [&](cl_int* code) {
    return clCreateFromGLBuffer(context()(), flags, shared.name(), code);
  };
  return {cl::Buffer(check_created(create, "clCreateFromGLBuffer", where)), shared.size()};
}

cl::Event GlTest::acquire(const std::vector<cl::Memory>& objects) {
  glFinish();
  check_gl("a call before the acquire");
  cl::Event acquired;
  queue().enqueueAcquireGLObjects(&objects, nullptr, &acquired);
  return acquired;
}

cl::Event GlTest::release(const std::vector<cl::Memory>& objects) {
  cl::Event released;
  queue().enqueueReleaseGLObjects(&objects, nullptr, &released);
  queue().finish();
  return released;
}

bool GlTest::expect_texels(const Texels& actual, const Texels& expected, std::string_view what, Where where) {
  auto& record = detail::Record::of(this);
  const auto mismatch = compare_texels(actual, expected);
  if (!mismatch) return record.pass_check();
  const size_t texel =
      std::find(mismatch->differs.begin(), mismatch->differs.end(), true) - mismatch->differs.begin();
  tell_wanted_texel(*this, actual, expected, texel);
  attach("expected.png", texels_png(expected));
  attach("actual.png", texels_png(actual));
  attach("difference.png", difference_png(expected, *mismatch));
  return record.fail_check(what, mismatch->message, where);
}

}  // namespace ocltst
