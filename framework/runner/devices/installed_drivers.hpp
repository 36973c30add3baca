// Loaders pass over a driver that does not load without a word. This finds out why.
#pragma once

#include <string>
#include <vector>

#include <ocltst/protocol/messages.hpp>

namespace ocltst::runner {

// A line for each driver that is registered, but gives none of the platforms that the loader has found.
std::vector<std::string> explain_missing_drivers(const protocol::Platforms& found);

}  // namespace ocltst::runner
