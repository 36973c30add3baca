// Values as JSON, appended to text: a tree for each of ten million calls would take minutes.
#pragma once

#include <ocltst/trace/reader/events.hpp>

namespace ocltst::trace {

// Bytes that are not UTF-8 become U+FFFD.
void append_json(std::string& out, std::string_view text);
std::string json_string(std::string_view text);

// The members "result", "returned", "kernel" and "arguments". Longer texts are cut.
void append_call_members(std::string& out, const Call& call, size_t longest_text);

}  // namespace ocltst::trace
