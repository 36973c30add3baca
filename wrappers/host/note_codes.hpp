// The codes of the built-in wrappers' notes. ocltst acts on these, and never on a note's text.
#pragma once

#include <string_view>

namespace ocltst::api::codes {

// Of any wrapper: it saw what may be a mistake, and cannot tell. The run is then no success.
inline constexpr std::string_view undecided = "undecided";

// Of check. A mistake's code is the start of its text, with hyphens.
inline constexpr std::string_view leak = "leak";
inline constexpr std::string_view leaked_map = "leaked-map";

// Of fault. One that is `armed` must be `injected` somewhere in the run.
inline constexpr std::string_view armed = "armed";
inline constexpr std::string_view injected = "injected";  // Its data: "NUMBER DESCRIPTION" of the call.
inline constexpr std::string_view counted = "counted";    // Its data: a line of the census.

}  // namespace ocltst::api::codes
