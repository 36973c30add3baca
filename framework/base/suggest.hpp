#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ocltst::base {

// The end of a message about an unknown name: "; nearest: a, b, c", or "" when nothing is known.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& known);

// The dynamic linker's reason for not loading a driver, and the cure if one is known.
std::string with_loading_advice(const std::string& reason);

}  // namespace ocltst::base
