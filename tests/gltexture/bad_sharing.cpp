// A layer that gives the GL sharing below it one flaw.
#include <cstring>

#include <ocltst/api/wrapper.hpp>

namespace {

class BadSharing : public ocltst::api::Wrapper {
  using Table = cl_icd_dispatch;

 public:
  explicit BadSharing(ocltst::api::Settings& settings) {
    const auto flaw = settings.choice(
        "flaw", {"no_acquire", "no_release", "unlisted", "no_device", "no_textures", "no_egl"});
    if (flaw == "no_acquire") replace(&Table::clEnqueueAcquireGLObjects, only_mark);
    if (flaw == "no_release") replace(&Table::clEnqueueReleaseGLObjects, only_mark);
    if (flaw == "unlisted" || flaw == "no_egl") replace(&Table::clGetDeviceInfo, hide_extension);
    if (flaw == "no_egl") replace(&Table::clCreateContext, refuse_egl);
    if (flaw == "no_device") replace(&Table::clGetGLContextInfoKHR, name_no_device);
    if (flaw == "no_device" || flaw == "no_textures") replace(&Table::clCreateFromGLTexture, refuse_texture);
  }

 private:
  static cl_int only_mark(cl_command_queue queue, cl_uint, const cl_mem*, cl_uint count,
                          const cl_event* after, cl_event* event) {
    return next().clEnqueueMarkerWithWaitList(queue, count, after, event);
  }

  static cl_int hide_extension(cl_device_id device, cl_device_info name, size_t capacity, void* value,
                               size_t* size) {
    const cl_int error = next().clGetDeviceInfo(device, name, capacity, value, size);
    if (error != CL_SUCCESS || name != CL_DEVICE_EXTENSIONS || value == nullptr) return error;
    if (char* found = std::strstr(static_cast<char*>(value), "cl_khr_gl_sharing")) *found = 'x';
    return error;
  }

  static cl_context refuse_egl(const cl_context_properties* list, cl_uint count, const cl_device_id* devices,
                               void (*notify)(const char*, const void*, size_t, void*), void* data,
                               cl_int* error) {
    for (const auto* pair = list; pair != nullptr && *pair != 0; pair += 2) {
      if (*pair != CL_EGL_DISPLAY_KHR) continue;
      *error = CL_INVALID_OPERATION;
      return nullptr;
    }
    return next().clCreateContext(list, count, devices, notify, data, error);
  }

  static cl_int name_no_device(const cl_context_properties*, cl_gl_context_info, size_t, void*,
                               size_t* size) {
    *size = 0;
    return CL_SUCCESS;
  }

  static cl_mem refuse_texture(cl_context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint, cl_int* error) {
    *error = CL_INVALID_GL_OBJECT;
    return nullptr;
  }
};

}  // namespace

OCLTST_WRAPPER("bad_sharing", BadSharing);
