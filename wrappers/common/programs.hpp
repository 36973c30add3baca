// What a call makes a program from.
#pragma once

#include <optional>
#include <string>

#include <ocltst/api/call.hpp>

namespace ocltst::common {

// Of the parameter that holds a binary for each device, if the function makes a program from those.
std::optional<size_t> binaries_position(const api::Function& function);

// The call's strings, joined. Empty if it takes no source.
std::string source_of(const api::Call& call);

}  // namespace ocltst::common
