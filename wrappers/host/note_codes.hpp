// The codes of the built-in wrappers' notes. ocltst acts on these, and never on a note's text.
#pragma once

#include <string_view>

namespace ocltst::api::codes {

// Of any wrapper: it saw what may be a mistake, and cannot tell. The run is then no success.
inline constexpr std::string_view undecided = "undecided";

// Of check. A mistake's code is the start of its text, with hyphens.
inline constexpr std::string_view leak = "leak";
inline constexpr std::string_view leaked_map = "leaked-map";

// Of memcheck. Their data is words of the form KEY=VALUE, which docs/memcheck.md lists: always `function` and
// `call`, its number among that function's calls.
inline constexpr std::string_view write_outside = "write-outside";
inline constexpr std::string_view read_outside = "read-outside";
inline constexpr std::string_view read_unwritten = "read-unwritten";
inline constexpr std::string_view race = "race";
inline constexpr std::string_view host_change = "host-change";
inline constexpr std::string_view use_while_mapped = "use-while-mapped";
inline constexpr std::string_view write_to_read_only = "write-to-read-only";
inline constexpr std::string_view not_finite = "not-finite";
// With `order`. The first is the program's doing; the second may as well be the driver's.
inline constexpr std::string_view order_dependent = "order-dependent";
inline constexpr std::string_view unrepeatable = "unrepeatable";
// Warnings. After the first, a program is no success: a launch could not be run a second time.
inline constexpr std::string_view unchecked = "unchecked";
inline constexpr std::string_view partly_checked = "partly-checked";

// Of fault. One that is `armed` must be `injected` somewhere in the run.
inline constexpr std::string_view armed = "armed";
inline constexpr std::string_view injected = "injected";  // Its data: "NUMBER DESCRIPTION" of the call.
inline constexpr std::string_view counted = "counted";    // Its data: a line of the census.

}  // namespace ocltst::api::codes
