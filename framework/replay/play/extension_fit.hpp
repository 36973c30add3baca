// Whether a device has the command buffers and semaphores that a call needs. As in fit.hpp, each function
// gives the reason why it has not, or "".
#pragma once

#include <ocltst/replay/script/script.hpp>

#include "device_facts.hpp"

namespace ocltst::replay {

class ExtensionFit {
 public:
  // A platform may give the address of a function that this device does not have.
  std::string misfit_before(const DeviceFacts& device, const Step& step);

  // The row by which the driver takes calls of a provisional function.
  const api::Function& row_for(cl_platform_id platform, const api::Function& function);

 private:
  std::optional<std::string> extensions_;
  std::map<const api::Function*, const api::Function*> rows_;
};

std::string misfit_of_command_buffer(const DeviceFacts& device, const Script& script, const Step& step,
                                     int32_t status);

}  // namespace ocltst::replay
