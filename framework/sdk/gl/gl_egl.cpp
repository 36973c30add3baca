#include <CL/cl_ext.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include <ocltst/base/text.hpp>
#include <ocltst/sdk/gl_context.hpp>

namespace ocltst {
namespace {

class EglContext : public GlContext {
 public:
  // The display is never terminated: EGL has one per device, which other contexts may be using.
  EglContext(EGLDisplay display, GlStyle style, EGLContext partner = EGL_NO_CONTEXT) : style_(style) {
    const bool is_legacy = style == GlStyle::kLegacy;
    const bool is_es = style == GlStyle::kEs;
    display_property_ = CL_EGL_DISPLAY_KHR;
    display_ = display;
    require(eglInitialize(display, nullptr, nullptr), "eglInitialize");
    require(eglBindAPI(api()), "eglBindAPI");

    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,   EGL_RENDERABLE_TYPE, is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
        EGL_RED_SIZE,     is_legacy ? 8 : 0, EGL_DEPTH_SIZE,      is_legacy ? 16 : 0,
        EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    require(eglChooseConfig(display, wanted, &config, 1, &count) && count == 1, "eglChooseConfig");

    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, is_es ? 0 : 2,
                              EGL_NONE};
    context_ = eglCreateContext(display, config, partner, is_legacy ? nullptr : version);
    require(context_ != EGL_NO_CONTEXT, "eglCreateContext");

    const EGLint size[] = {EGL_WIDTH, 640, EGL_HEIGHT, 480, EGL_NONE};
    if (is_legacy) surface_ = eglCreatePbufferSurface(display, config, size);
  }

  ~EglContext() override {
    if (eglGetCurrentContext() == context_) EglContext::leave_thread();
    eglDestroyContext(display_, context_);
    if (surface_ != EGL_NO_SURFACE) eglDestroySurface(display_, surface_);
  }

  std::unique_ptr<GlContext> another(bool shares_objects) const override {
    auto made = std::make_unique<EglContext>(display_, style_, shares_objects ? context_ : EGL_NO_CONTEXT);
    require(made->make_current(), "eglMakeCurrent");
    return made;
  }

  bool make_current() override {
    return eglBindAPI(api()) && eglMakeCurrent(display_, surface_, surface_, context_);
  }

  void leave_thread() override { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

  static void require(bool succeeded, const char* call) {
    if (!succeeded)
      throw GlUnavailable(fmt::format("no EGL context: {} failed with {:#x}", call, eglGetError()));
  }

 private:
  EGLenum api() const { return style_ == GlStyle::kEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API; }

  GlStyle style_;
  EGLSurface surface_ = EGL_NO_SURFACE;
};

template <typename Function>
Function egl_function(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

// 2 for the very same hardware, 1 for the same sort (software or not), else 0.
int likeness(EGLDeviceEXT gl_device, cl_device_id cl_device) {
  const char* const listed =
      egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(gl_device, EGL_EXTENSIONS);
  const auto has = [&](std::string_view name) { return listed != nullptr && base::has_word(listed, name); };

  if (has("EGL_EXT_device_persistent_id")) {
    std::array<cl_uchar, CL_UUID_SIZE_KHR> gl_uuid{};
    std::array<cl_uchar, CL_UUID_SIZE_KHR> cl_uuid{};
    EGLint size = 0;
    if (egl_function<PFNEGLQUERYDEVICEBINARYEXTPROC>("eglQueryDeviceBinaryEXT")(
            gl_device, EGL_DEVICE_UUID_EXT, gl_uuid.size(), gl_uuid.data(), &size) &&
        clGetDeviceInfo(cl_device, CL_DEVICE_UUID_KHR, cl_uuid.size(), cl_uuid.data(), nullptr) ==
            CL_SUCCESS &&
        gl_uuid == cl_uuid) {
      return 2;
    }
  }
  cl_device_type type = 0;
  clGetDeviceInfo(cl_device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  return has("EGL_MESA_device_software") == ((type & CL_DEVICE_TYPE_CPU) != 0) ? 1 : 0;
}

// The likeliest to share with `cl_device` first.
std::vector<EGLDisplay> egl_displays(cl_device_id cl_device) {
  const auto query_devices = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  EGLint count = 0;
  if (query_devices == nullptr || !query_devices(0, nullptr, &count) || count == 0) {
    EGLDisplay surfaceless = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (surfaceless == EGL_NO_DISPLAY) throw GlUnavailable("no EGL device: is an EGL driver installed?");
    return {surfaceless};
  }
  std::vector<EGLDeviceEXT> devices(count);
  query_devices(count, devices.data(), &count);
  std::ranges::stable_sort(devices, std::greater(),
                           [&](EGLDeviceEXT device) { return likeness(device, cl_device); });

  std::vector<EGLDisplay> displays(devices.size());
  std::ranges::transform(devices, displays.begin(), [](EGLDeviceEXT device) {
    return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  });
  return displays;
}

}  // namespace

std::unique_ptr<GlContext> GlContext::egl(cl_platform_id platform, cl_device_id device, GlStyle style) {
  const auto displays = egl_displays(device);
  const bool can_ask = displays.size() > 1 && lists_gl_sharing(device);
  std::unique_ptr<GlContext> best;
  std::string first_problem;
  for (EGLDisplay display : displays) {
    try {
      auto context = std::make_unique<EglContext>(display, style);
      const bool is_right = !can_ask || context->is_offered_to(platform, device).value_or(false);
      if (is_right || !best) best = std::move(context);
      if (is_right) break;
    } catch (const GlUnavailable& problem) {
      if (first_problem.empty()) first_problem = problem.what();
    }
  }
  if (!best) throw GlUnavailable(first_problem);
  EglContext::require(best->make_current(), "eglMakeCurrent");
  return best;
}

}  // namespace ocltst
