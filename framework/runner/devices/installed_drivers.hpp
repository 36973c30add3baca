// Loaders pass over a driver that does not load without a word. This finds out why.
#pragma once

#include <string>
#include <vector>

namespace ocltst::runner {

// A line for each driver that is registered with the loader but gives no platform. The libraries in
// `working` are known to give one, and are not tried.
std::vector<std::string> explain_missing_drivers(const std::vector<std::string>& working = {});

}  // namespace ocltst::runner
