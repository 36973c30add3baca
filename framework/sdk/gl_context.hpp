// OpenGL contexts with no window.
#pragma once

#include <CL/cl_gl.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace ocltst {

// This machine cannot give a GL context of the kind asked for. The text says why.
class GlUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class GlStyle {
  kCore,    // OpenGL 3.2 or later, core profile.
  kLegacy,  // The compatibility profile, with a default framebuffer of 640 x 480 that has depth.
  kEs,      // OpenGL ES 3.0 or later.
};

// A new context is current on the thread that made it.
class GlContext {
 public:
  // Both throw GlUnavailable. Of several EGL devices, `egl` takes the one that `device` can share with.
  static std::unique_ptr<GlContext> egl(cl_platform_id platform, cl_device_id device,
                                        GlStyle style = GlStyle::kCore);
  static std::unique_ptr<GlContext> glx(GlStyle style = GlStyle::kCore);

  virtual ~GlContext() = default;

  // One of the same style, on the same display. Throws GlUnavailable.
  virtual std::unique_ptr<GlContext> another(bool shares_objects) const = 0;

  virtual bool make_current() = 0;
  virtual void leave_thread() = 0;

  // The pairs of name and value that identify this context,
  std::vector<cl_context_properties> properties() const;
  // and a whole list for clCreateContext, ending with 0.
  std::vector<cl_context_properties> properties(cl_platform_id platform) const;

  // Whether clGetGLContextInfoKHR names `device` for this context; nothing if the driver gives no valid
  // answer.
  std::optional<bool> is_offered_to(cl_platform_id platform, cl_device_id device) const;

 protected:
  cl_context_properties display_property_ = 0;
  void* display_ = nullptr;
  void* context_ = nullptr;
};

bool lists_gl_sharing(cl_device_id device);

}  // namespace ocltst
