#include <EGL/egl.h>

#include "share_group.hpp"

namespace ocltst::glshare {
namespace {

struct EglMembership : Membership {
  ~EglMembership() override {
    eglReleaseThread();
    if (context != EGL_NO_CONTEXT) eglDestroyContext(display, context);
  }

  EGLDisplay display = EGL_NO_DISPLAY;
  EGLContext context = EGL_NO_CONTEXT;
};

}  // namespace

std::unique_ptr<Membership> join_over_egl(const ShareGroup& group) {
  const auto require = [](bool succeeded) {
    refuse_unless(succeeded, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  };
  auto own = std::make_unique<EglMembership>();
  own->display = group.egl_display;

  EGLint config_id = 0;
  require(eglQueryContext(own->display, group.context, EGL_CONFIG_ID, &config_id));
  EGLConfig config = nullptr;  // Stays null for a context that was made without one.
  if (config_id != 0) {
    const EGLint wanted[] = {EGL_CONFIG_ID, config_id, EGL_NONE};
    EGLint count = 0;
    require(eglChooseConfig(own->display, wanted, &config, 1, &count) && count == 1);
  }

  require(eglBindAPI(EGL_OPENGL_API));
  own->context = eglCreateContext(own->display, config, group.context, nullptr);
  require(own->context != EGL_NO_CONTEXT);
  require(eglMakeCurrent(own->display, EGL_NO_SURFACE, EGL_NO_SURFACE, own->context));
  return own;
}

}  // namespace ocltst::glshare
