#include <GL/glx.h>
#include <fmt/core.h>

#include <array>
#include <cstdlib>

#include <ocltst/sdk/gl_context.hpp>

namespace ocltst {
namespace {

thread_local int last_x_error = 0;

// Never closed: a driver may use it for as long as it keeps a CL context, which can be past its release.
Display* x_display() {
  static Display* const display = [] {
    XInitThreads();
    // The default handler ends the process.
    XSetErrorHandler([](Display*, XErrorEvent* event) {
      last_x_error = event->error_code;
      return 0;
    });
    return XOpenDisplay(nullptr);
  }();
  if (display != nullptr) return display;
  const std::string name = XDisplayName(nullptr);
  throw GlUnavailable(name.empty() ? "no X display: DISPLAY is not set"
                                   : "no X display: cannot open " + name);
}

void require_glx(bool succeeded, const char* call) {
  if (succeeded) return;
  XSync(x_display(), False);
  std::array<char, 128> text{};
  if (last_x_error != 0) XGetErrorText(x_display(), last_x_error, text.data(), text.size());
  throw GlUnavailable(
      fmt::format("no GLX context: {} failed{}{}", call, last_x_error != 0 ? " with " : "", text.data()));
}

class GlxContext : public GlContext {
 public:
  explicit GlxContext(GlStyle style, GLXContext partner = nullptr) : style_(style) {
    const bool is_legacy = style == GlStyle::kLegacy;
    display_property_ = CL_GLX_DISPLAY_KHR;
    display_ = x_;
    last_x_error = 0;
    if (!glXQueryExtension(x_, nullptr, nullptr))
      throw GlUnavailable("no GLX context: the X server lacks GLX");

    const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT,    GLX_RED_SIZE, 8,
                          GLX_DEPTH_SIZE,    is_legacy ? 16 : 0, None};
    int count = 0;
    GLXFBConfig* const configs = glXChooseFBConfig(x_, DefaultScreen(x_), wanted, &count);
    require_glx(configs != nullptr && count > 0, "glXChooseFBConfig");
    GLXFBConfig config = configs[0];
    XFree(configs);

    const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
        glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
    const bool is_es = style == GlStyle::kEs;
    const int profile = is_es ? GLX_CONTEXT_ES2_PROFILE_BIT_EXT : GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
    const int version[] = {GLX_CONTEXT_MAJOR_VERSION_ARB,
                           3,
                           GLX_CONTEXT_MINOR_VERSION_ARB,
                           is_es ? 0 : 2,
                           GLX_CONTEXT_PROFILE_MASK_ARB,
                           profile,
                           None};
    context_ = create(x_, config, partner, True, is_legacy ? nullptr : version);
    require_glx(context_ != nullptr, "glXCreateContextAttribsARB");

    const int size[] = {GLX_PBUFFER_WIDTH, 640, GLX_PBUFFER_HEIGHT, 480, None};
    pbuffer_ = glXCreatePbuffer(x_, config, size);
  }

  ~GlxContext() override {
    if (glXGetCurrentContext() == context_) GlxContext::leave_thread();
    glXDestroyContext(x_, static_cast<GLXContext>(context_));
    glXDestroyPbuffer(x_, pbuffer_);
  }

  std::unique_ptr<GlContext> another(bool shares_objects) const override {
    auto made =
        std::make_unique<GlxContext>(style_, static_cast<GLXContext>(shares_objects ? context_ : nullptr));
    require_glx(made->make_current(), "glXMakeContextCurrent");
    return made;
  }

  bool make_current() override {
    return glXMakeContextCurrent(x_, pbuffer_, pbuffer_, static_cast<GLXContext>(context_));
  }

  void leave_thread() override { glXMakeContextCurrent(x_, None, None, nullptr); }

 private:
  GlStyle style_;
  Display* x_ = x_display();
  GLXPbuffer pbuffer_ = None;
};

}  // namespace

std::unique_ptr<GlContext> GlContext::glx(GlStyle style) {
  auto context = std::make_unique<GlxContext>(style);
  require_glx(context->make_current(), "glXMakeContextCurrent");
  return context;
}

}  // namespace ocltst
