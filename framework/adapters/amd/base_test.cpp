#include <BaseTestImp.h>

#include <array>

#include "construction.hpp"

BaseTestImp::BaseTestImp()
    : ocltst_host_(ocltst::amd::construction.host), type_(ocltst::amd::construction.device_type) {
  if (ocltst_host_ == nullptr) return;
  _platformIndex = ocltst_host_->platform_index;
  _deviceId = ocltst_host_->device_index;
}

void BaseTestImp::open() {
  _crcword = 0;
  clearError();
}

void BaseTestImp::useCPU() {
  _cpu = true;
  type_ = CL_DEVICE_TYPE_CPU;
}

void BaseTestImp::setErrorMsg(const char* message) {
  _errorFlag = true;
  _errorMsg = message;
}

void BaseTestImp::clearError() {
  _errorFlag = false;
  _errorMsg.clear();
}

void BaseTestImp::ocltst_find_devices() {
  std::vector<cl_platform_id> platforms(_platformIndex + 1);
  CHECK_ERROR(error_ = clGetPlatformIDs(platforms.size(), platforms.data(), nullptr),
              "clGetPlatformIDs failed");
  platform_ = platforms.back();
  CHECK_RESULT(platform_ == nullptr, "there is no platform %u", _platformIndex);

  cl_uint count = 0;
  CHECK_ERROR(error_ = clGetDeviceIDs(platform_, type_, 0, nullptr, &count), "clGetDeviceIDs failed");
  CHECK_RESULT(_deviceId >= count, "there is no device %u", _deviceId);
  devices_ = new cl_device_id[count]{};
  CHECK_ERROR(error_ = clGetDeviceIDs(platform_, type_, count, devices_, nullptr), "clGetDeviceIDs failed");
  deviceCount_ = count;
}

void BaseTestImp::checkComplib(unsigned /*subtest*/, const char* /*device_name*/, unsigned /*architecture*/) {
  BaseTestImp::open();
  ocltst_find_devices();
  if (_errorFlag) return;
  std::array<char, 1024> version{};
  clGetDeviceInfo(devices_[_deviceId], CL_DRIVER_VERSION, version.size() - 1, version.data(), nullptr);
  failed_ |= std::strstr(version.data(), "LC") != nullptr;
}
