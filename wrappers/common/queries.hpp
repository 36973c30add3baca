// Questions for the driver that several wrappers have.
#pragma once

#include <CL/cl_icd.h>

#include <vector>

#include <ocltst/api/call.hpp>

namespace ocltst::common {

// Empty if the driver does not tell.
std::vector<cl_device_id> devices_of(cl_context context, const cl_icd_dispatch& driver);

// Null if the device's platform has none of that name.
void* extension_function(cl_device_id device, const char* name, const cl_icd_dispatch& driver);

// Whether the program can learn from the call that a command is complete.
bool tells_of_completion(const api::Call& call);

// Whether the answer would count references that a wrapper holds for itself.
bool asks_for_reference_count(const api::Call& call);

}  // namespace ocltst::common
