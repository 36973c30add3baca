// A layer that makes the device call itself embedded, with floats that have no denormals.
#include <cstring>

#include <ocltst/api/wrapper.hpp>

namespace {

class EmbeddedProfile : public ocltst::api::Wrapper {
 public:
  explicit EmbeddedProfile(ocltst::api::Settings& /*settings*/) {
    replace(&cl_icd_dispatch::clGetDeviceInfo, device_info);
  }

 private:
  static cl_int device_info(cl_device_id device, cl_device_info name, size_t capacity, void* value,
                            size_t* size) {
    if (name == CL_DEVICE_PROFILE) {
      constexpr char kProfile[] = "EMBEDDED_PROFILE";
      if (value != nullptr && capacity < sizeof kProfile) return CL_INVALID_VALUE;
      if (value != nullptr) std::memcpy(value, kProfile, sizeof kProfile);
      if (size != nullptr) *size = sizeof kProfile;
      return CL_SUCCESS;
    }
    const cl_int error = next().clGetDeviceInfo(device, name, capacity, value, size);
    if (error == CL_SUCCESS && name == CL_DEVICE_SINGLE_FP_CONFIG && value != nullptr)
      *static_cast<cl_device_fp_config*>(value) &= ~CL_FP_DENORM;
    return error;
  }
};

}  // namespace

OCLTST_WRAPPER("embedded_profile", EmbeddedProfile);
