// Faults in callbacks. Each changes a call before it proceeds, and says whether it had a callback to change.
#pragma once

#include <CL/cl.h>

#include <functional>

#include <ocltst/api/call.hpp>

namespace ocltst::fault {

bool has_callback(const api::Call& call);

// The driver gets a callback that does nothing.
bool mute_callback(api::Call& call);

bool can_call_back_early(const api::Function& function);
// For a function that can. Calls the program's callback here and now.
void call_back(const api::Call& call);

bool calls_back_with_status(const api::Function& function);
// Makes the call. When the driver calls back, `filter` runs first and gives the status that the program gets.
void proceed_with_filter(api::Call& call, std::function<cl_int(cl_event, cl_int)> filter);

}  // namespace ocltst::fault
