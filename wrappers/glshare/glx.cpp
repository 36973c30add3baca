#include <GL/glx.h>

#include <mutex>

#include "share_group.hpp"

namespace ocltst::glshare {
namespace {

// Xlib's default handler ends the process. The handler is global and the program's, so it is put back.
class IgnoreXErrors {
 public:
  explicit IgnoreXErrors(Display* display) : display_(display) {
    XSync(display_, False);
    previous_ = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  }

  ~IgnoreXErrors() {
    XSync(display_, False);
    XSetErrorHandler(previous_);
  }

 private:
  static inline std::mutex mutex_;
  std::lock_guard<std::mutex> lock_{mutex_};
  Display* display_;
  XErrorHandler previous_;
};

struct GlxMembership : Membership {
  ~GlxMembership() override {
    const IgnoreXErrors ignore(display);
    glXMakeContextCurrent(display, None, None, nullptr);
    if (context != nullptr) glXDestroyContext(display, context);
    if (pbuffer != None) glXDestroyPbuffer(display, pbuffer);
  }

  Display* display = nullptr;
  GLXContext context = nullptr;
  GLXPbuffer pbuffer = None;
};

}  // namespace

std::unique_ptr<Membership> join_over_glx(const ShareGroup& group) {
  const auto require = [](bool succeeded) {
    refuse_unless(succeeded, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  };
  auto* const display = static_cast<Display*>(group.glx_display);
  auto* const theirs = static_cast<GLXContext>(group.context);
  auto own = std::make_unique<GlxMembership>();
  own->display = display;
  const IgnoreXErrors ignore(display);

  int screen = 0;
  require(glXQueryContext(display, theirs, GLX_SCREEN, &screen) == Success);
  const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
  int count = 0;
  const std::unique_ptr<GLXFBConfig[], int (*)(void*)> configs(
      glXChooseFBConfig(display, screen, wanted, &count), XFree);
  require(count > 0);

  own->context =
      glXCreateNewContext(display, configs[0], GLX_RGBA_TYPE, theirs, glXIsDirect(display, theirs));
  require(own->context != nullptr);
  const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
  own->pbuffer = glXCreatePbuffer(display, configs[0], size);
  require(glXMakeContextCurrent(display, own->pbuffer, own->pbuffer, own->context));
  return own;
}

}  // namespace ocltst::glshare
