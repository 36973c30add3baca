#include <algorithm>

#include <ocltst/base/text.hpp>
#include <ocltst/sdk/gl_context.hpp>

namespace ocltst {

std::vector<cl_context_properties> GlContext::properties() const {
  return {CL_GL_CONTEXT_KHR, reinterpret_cast<cl_context_properties>(context_), display_property_,
          reinterpret_cast<cl_context_properties>(display_)};
}

std::vector<cl_context_properties> GlContext::properties(cl_platform_id platform) const {
  auto list = properties();
  list.insert(list.end(), {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0});
  return list;
}

std::optional<bool> GlContext::is_offered_to(cl_platform_id platform, cl_device_id device) const {
  const auto query = reinterpret_cast<clGetGLContextInfoKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR"));
  if (query == nullptr) return std::nullopt;

  const auto list = properties(platform);
  size_t size = 0;
  cl_int error = query(list.data(), CL_DEVICES_FOR_GL_CONTEXT_KHR, 0, nullptr, &size);
  std::vector<cl_device_id> devices(error == CL_SUCCESS ? size / sizeof(cl_device_id) : 0);
  if (!devices.empty())
    error = query(list.data(), CL_DEVICES_FOR_GL_CONTEXT_KHR, size, devices.data(), nullptr);

  if (error == CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR) return false;
  if (error != CL_SUCCESS) return std::nullopt;
  return std::ranges::count(devices, device) > 0;
}

bool lists_gl_sharing(cl_device_id device) {
  size_t size = 0;
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, nullptr, &size);
  std::vector<char> names(size + 1);
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, names.data(), nullptr);
  return base::has_word(names.data(), "cl_khr_gl_sharing");
}

}  // namespace ocltst
