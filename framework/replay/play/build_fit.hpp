#pragma once

#include "device_facts.hpp"

namespace ocltst::replay {

// What a build that has failed asks for and the device does not offer, going by its options and its log.
// Empty if there is nothing.
std::string build_misfit(const DeviceFacts& device, cl_int status, const std::string& options,
                         const std::string& log);

}  // namespace ocltst::replay
