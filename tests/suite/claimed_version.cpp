// A layer that makes the device call itself another version of OpenCL and its language:
// claimed_version:version=1.2
#include <cstring>
#include <string>

#include <ocltst/api/wrapper.hpp>

namespace {

class ClaimedVersion : public ocltst::api::Wrapper {
 public:
  explicit ClaimedVersion(ocltst::api::Settings& settings)
      : version_(settings.text("version").value_or("1.2")) {
    replace<&ClaimedVersion::device_info>(&cl_icd_dispatch::clGetDeviceInfo);
  }

 private:
  cl_int device_info(cl_device_id device, cl_device_info name, size_t capacity, void* value, size_t* size) {
    if (name != CL_DEVICE_VERSION && name != CL_DEVICE_OPENCL_C_VERSION)
      return next().clGetDeviceInfo(device, name, capacity, value, size);
    const std::string text = (name == CL_DEVICE_VERSION ? "OpenCL " : "OpenCL C ") + version_ + " claimed";
    if (value != nullptr && capacity <= text.size()) return CL_INVALID_VALUE;
    if (value != nullptr) std::memcpy(value, text.c_str(), text.size() + 1);
    if (size != nullptr) *size = text.size() + 1;
    return CL_SUCCESS;
  }

  std::string version_;
};

}  // namespace

OCLTST_WRAPPER("claimed_version", ClaimedVersion);
