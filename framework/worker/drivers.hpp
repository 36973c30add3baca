// What the worker itself asks of the loader and the drivers.
#pragma once

#include <CL/cl_icd.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <ocltst/protocol/messages.hpp>
#include <ocltst/protocol/progress.hpp>

namespace ocltst::worker {

struct FoundDevice {
  cl_platform_id platform;
  cl_device_id device;
  cl_device_type type;  // One bit.
  uint32_t index_in_type;
  uint32_t platform_number;
};

struct NoSuchDevice : std::runtime_error {
  using runtime_error::runtime_error;
};

class Drivers {
 public:
  Drivers(const cl_icd_dispatch& calls, protocol::Progress& progress) : cl_(calls), progress_(progress) {}

  std::vector<protocol::PlatformInfo> describe_platforms() const;
  // Whether the loader is ocl-icd.
  bool are_of_ocl_icd() const;
  protocol::Devices describe_devices(uint32_t platform) const;

  // Throws NoSuchDevice, and never gives another in its place.
  FoundDevice find(protocol::DeviceAddress address) const;
  // Gives a new context, in which the device gave back what was written to it. If it throws, exit.
  cl_context checked_context(const FoundDevice& found) const;

 private:
  std::optional<FoundDevice> find_on(cl_platform_id platform, uint32_t number, uint64_t key) const;
  std::vector<cl_platform_id> platforms() const;
  cl_platform_id platform_at(uint32_t number) const;
  std::vector<cl_device_id> devices(cl_platform_id platform) const;
  cl_device_type types_of(cl_device_id device) const;

  const cl_icd_dispatch& cl_;
  protocol::Progress& progress_;
};

// Why a loader would pass over the driver `library`, or nothing.
std::string find_driver_problem(const std::string& library);

}  // namespace ocltst::worker
