// Whether a call's outcome differs only because the capture was made on another kind of device. Each function
// gives the reason, or "" if it finds none, and then the driver is to blame.
#pragma once

#include <ocltst/api/call.hpp>
#include <ocltst/replay/script/script.hpp>

#include "device_facts.hpp"

namespace ocltst::replay {

// Before a call that succeeded in the capture, since a driver may crash in a function that it does not have.
std::string misfit_of_function(const DeviceFacts& device, const api::Function& function);

// Before any call that succeeded in the capture: the replay would crash on memory that the host may not
// touch.
std::string misfit_of_allocation(const DeviceFacts& device, const Script& script, const Step& step);

// After a call that succeeded in the capture has failed. If a build has, its log goes to standard error.
std::string misfit_of_failure(const DeviceFacts& device, const Script& script, const Step& step,
                              const api::Call& call);

// After a call that failed in the capture has succeeded.
std::string misfit_of_success(const Step& step);

}  // namespace ocltst::replay
