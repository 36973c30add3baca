// Hides all but the run's device from a program that cannot be told which to take. The driver still judges
// each call's arguments, and where there is nothing to hide its answers pass unchanged.
#include <algorithm>
#include <vector>

#include <ocltst/api/layer.hpp>
#include <ocltst/api/wrapper.hpp>
#include <ocltst/identity/device.hpp>

namespace ocltst::programs {
namespace {

template <typename Handle, typename Query>
std::vector<Handle> all_from(Query query) {
  cl_uint count = 0;
  if (query(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  if (query(count, handles.data(), nullptr) != CL_SUCCESS) return {};
  return handles;
}

class OneDevice : public api::Wrapper {
 public:
  explicit OneDevice(api::Settings& settings)
      : Wrapper(Role::part_of_driver),
        first_(settings.count("first").value_or(0)),
        platform_key_(settings.count("platform").value_or(0)),
        device_key_(settings.count("device").value_or(0)) {
    replace<&OneDevice::list_platforms>(&cl_icd_dispatch::clGetPlatformIDs);
    replace<&OneDevice::describe_platform>(&cl_icd_dispatch::clGetPlatformInfo);
    replace<&OneDevice::list_devices>(&cl_icd_dispatch::clGetDeviceIDs);
    replace<&OneDevice::create_context>(&cl_icd_dispatch::clCreateContextFromType);
  }

 private:
  struct Chosen {
    cl_platform_id platform;
    cl_device_id device;
    bool hides_platforms;
    bool hides_devices;
  };

  Chosen find() const {
    const auto platforms = all_from<cl_platform_id>(next().clGetPlatformIDs);
    for (size_t step = 0; step < platforms.size(); ++step) {
      cl_platform_id platform = platforms[(first_ + step) % platforms.size()];
      if (identity::key_of(platform) != platform_key_) continue;
      const auto devices = all_from<cl_device_id>([&](cl_uint room, cl_device_id* found, cl_uint* count) {
        return next().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, found, count);
      });
      for (cl_device_id device : devices) {
        if (identity::key_of(platform, device) == device_key_)
          return {platform, device, platforms.size() > 1, devices.size() > 1};
      }
    }
    api::standalone::refuse("the program's process does not find the run's device");
  }

  const Chosen& chosen() const {
    static const Chosen found = find();
    return found;
  }

  cl_platform_id or_chosen(cl_platform_id platform) const {
    return !platform && chosen().hides_platforms ? chosen().platform : platform;
  }

  bool is_of(cl_device_type wanted) const {
    cl_device_type type = 0;
    next().clGetDeviceInfo(chosen().device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
    return (wanted & (type | CL_DEVICE_TYPE_DEFAULT)) != 0;
  }

  cl_int list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    if (!chosen().hides_platforms) return next().clGetPlatformIDs(room, platforms, count);
    const cl_int status = next().clGetPlatformIDs(std::min(room, 1U), platforms, count);
    if (status == CL_SUCCESS && platforms) *platforms = chosen().platform;
    if (status == CL_SUCCESS && count) *count = 1;
    return status;
  }

  cl_int describe_platform(cl_platform_id platform, cl_platform_info name, size_t room, void* value,
                           size_t* size) {
    return next().clGetPlatformInfo(or_chosen(platform), name, room, value, size);
  }

  cl_int list_devices(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                      cl_uint* count) {
    if (!chosen().hides_devices)
      return next().clGetDeviceIDs(or_chosen(platform), type, room, devices, count);
    const cl_int status =
        next().clGetDeviceIDs(or_chosen(platform), type, std::min(room, 1U), devices, count);
    if (status != CL_SUCCESS) return status;
    const bool is_found = is_of(type);
    if (devices) *devices = is_found ? chosen().device : nullptr;
    if (count) *count = is_found ? 1 : 0;
    return is_found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
  }

  cl_context create_context(const cl_context_properties* properties, cl_device_type type,
                            void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*), void* data,
                            cl_int* error) {
    const bool names_platform = properties && properties[0] == CL_CONTEXT_PLATFORM;
    if (!chosen().hides_devices && (names_platform || !chosen().hides_platforms))
      return next().clCreateContextFromType(properties, type, notify, data, error);
    cl_device_id device = nullptr;
    const cl_int status = list_devices(chosen().platform, type, 1, &device, nullptr);
    if (status == CL_SUCCESS) return next().clCreateContext(properties, 1, &device, notify, data, error);
    if (error) *error = status;
    return nullptr;
  }

  uint64_t first_;  // The platform's number, where it is looked for first.
  uint64_t platform_key_;
  uint64_t device_key_;
};

}  // namespace
}  // namespace ocltst::programs

OCLTST_WRAPPER("onedevice", ocltst::programs::OneDevice);
