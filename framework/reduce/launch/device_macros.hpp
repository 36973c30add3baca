// Only a driver knows which macros it defines, so a kernel asks it.
#pragma once

#include <ocltst/replay/launch/launch.hpp>

namespace ocltst::reduce {

// Spells out each name that a condition of the source may depend on. Nothing if there is none.
std::optional<replay::Launch> macro_probe(const replay::Launch& launch);

// From what the probe left in its memory: options that make clang's preprocessor decide as the driver's does.
std::vector<std::string> macro_arguments(std::string_view answer);

}  // namespace ocltst::reduce
