#include "share_group.hpp"

#include <set>

namespace ocltst::glshare {

ContextProperties::ContextProperties(const cl_context_properties* list) {
  if (list == nullptr) return;
  std::set<cl_context_properties> gl_names;
  bool has_user_sync = false;
  for (; list[0] != 0; list += 2) {
    const cl_context_properties name = list[0];
    void* const value = reinterpret_cast<void*>(list[1]);
    as_given.insert(as_given.end(), list, list + 2);
    switch (name) {
      case CL_GL_CONTEXT_KHR:
        group.context = value;
        break;
      case CL_EGL_DISPLAY_KHR:
        group.egl_display = value;
        break;
      case CL_GLX_DISPLAY_KHR:
        group.glx_display = value;
        break;
      case CL_WGL_HDC_KHR:
      case CL_CGL_SHAREGROUP_KHR:
        refuse_unless(value == nullptr, CL_INVALID_OPERATION);
        break;
      default:
        if (name == CL_CONTEXT_PLATFORM) platform = static_cast<cl_platform_id>(value);
        has_user_sync |= name == CL_CONTEXT_INTEROP_USER_SYNC;
        has_unknown |= name != CL_CONTEXT_PLATFORM;
        for_driver.insert(for_driver.end(), list, list + 2);
        continue;
    }
    refuse_unless(gl_names.insert(name).second, CL_INVALID_PROPERTY);
  }
  as_given.push_back(0);
  for_driver.push_back(0);

  refuse_unless(gl_names.empty() || !has_user_sync, CL_INVALID_PROPERTY);
  refuse_unless(group.egl_display == nullptr || group.glx_display == nullptr, CL_INVALID_OPERATION);
  const bool has_display = group.egl_display != nullptr || group.glx_display != nullptr;
  refuse_unless(has_display == (group.context != nullptr), CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

}  // namespace ocltst::glshare
