// A part of the driver that calls its device a GPU. With `broken` it also refuses to write to buffers.
#include <cstring>

#include <ocltst/api/wrapper.hpp>

namespace {

class OddDriver : public ocltst::api::Wrapper {
 public:
  explicit OddDriver(ocltst::api::Settings& settings) : Wrapper(Role::part_of_driver) {
    replace<&OddDriver::device_info>(&cl_icd_dispatch::clGetDeviceInfo);
    if (settings.flag("broken"))
      replace(&cl_icd_dispatch::clEnqueueWriteBuffer,
              [](auto... /*arguments*/) { return CL_OUT_OF_RESOURCES; });
  }

 private:
  cl_int device_info(cl_device_id device, cl_device_info name, size_t capacity, void* value, size_t* size) {
    const cl_int code = next().clGetDeviceInfo(device, name, capacity, value, size);
    const cl_device_type gpu = CL_DEVICE_TYPE_GPU;
    if (code == CL_SUCCESS && name == CL_DEVICE_TYPE && value != nullptr)
      std::memcpy(value, &gpu, sizeof gpu);
    return code;
  }
};

}  // namespace

OCLTST_WRAPPER("odd_driver", OddDriver);
