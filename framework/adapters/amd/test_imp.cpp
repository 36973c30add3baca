#include <OCLTestImp.h>

#include <climits>
#include <random>
#include <utility>

#include <ocltst/abi/module.h>

namespace {

OCLWrapper shared_wrapper;

}  // namespace

OCLutil::Lock OCLTestImp::openDeviceLock;
OCLutil::Lock OCLTestImp::compileLock;

OCLTestImp::OCLTestImp()
    : _wrapper(&shared_wrapper), _seed(ocltst_host_ == nullptr ? 1 : static_cast<int>(ocltst_host_->seed)) {}

void OCLTestImp::open(unsigned subtest, char* units, double& conversion, unsigned device) {
  open(subtest, units, conversion, device, getPlatformIndex());
}

void OCLTestImp::open(unsigned /*subtest*/, char* /*units*/, double& /*conversion*/, unsigned device,
                      unsigned platform) {
  BaseTestImp::open();
  _deviceId = device;
  _platformIndex = platform;
  // A constructor may have left handles that it released.
  devices_ = nullptr;
  deviceCount_ = 0;
  context_ = nullptr;
  program_ = nullptr;
  kernel_ = nullptr;

  ocltst_find_devices();
  if (_errorFlag) return;
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              reinterpret_cast<cl_context_properties>(platform_), 0};
  context_ = clCreateContext(properties, deviceCount_, devices_, nullptr, nullptr, &error_);
  CHECK_ERROR(error_, "clCreateContext failed");
  for (cl_uint index = 0; index < deviceCount_; ++index) {
    cl_command_queue queue =
        clCreateCommandQueue(context_, devices_[index], CL_QUEUE_PROFILING_ENABLE, &error_);
    CHECK_ERROR(error_, "clCreateCommandQueue failed");
    cmdQueues_.push_back(queue);
  }
}

unsigned OCLTestImp::close() {
  const auto release = [this](auto& handle, auto function, const char* message) {
    if (handle != nullptr) CHECK_ERROR(error_ = function(std::exchange(handle, nullptr)), message);
  };
  for (cl_mem& buffer : buffers_) release(buffer, clReleaseMemObject, "clReleaseMemObject failed");
  release(kernel_, clReleaseKernel, "clReleaseKernel failed");
  release(program_, clReleaseProgram, "clReleaseProgram failed");
  for (cl_command_queue& queue : cmdQueues_)
    release(queue, clReleaseCommandQueue, "clReleaseCommandQueue failed");
  release(context_, clReleaseContext, "clReleaseContext failed");
  buffers_.clear();
  cmdQueues_.clear();
  delete[] std::exchange(devices_, nullptr);
  return BaseTestImp::close();
}

int OCLTestImp::genIntRand(int bound, int other_bound) {
  std::minstd_rand engine(_seed);
  const int value =
      std::uniform_int_distribution(std::min(bound, other_bound), std::max(bound, other_bound))(engine);
  _seed = static_cast<int>(engine());
  return value;
}

int OCLTestImp::genBitRand(int bits) {
  return bits >= 32 ? genIntRand(INT_MIN, INT_MAX)
                    : genIntRand(0, static_cast<int>((1U << std::max(bits, 0)) - 1));
}

cl_perfcounter_amd OCLWrapper::clCreatePerfCounterAMD(cl_device_id device,
                                                      cl_perfcounter_property* properties, cl_int* error) {
  const auto create = reinterpret_cast<decltype(&clCreatePerfCounterAMD)>(
      clGetExtensionFunctionAddress("clCreatePerfCounterAMD"));
  if (create != nullptr) return create(device, properties, error);
  if (error != nullptr) *error = CL_INVALID_OPERATION;
  return nullptr;
}
