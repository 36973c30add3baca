// Lines of the form "Key: value", as in a case's description and at the top of a finding.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace ocltst::fuzz {

using Names = std::set<std::string>;

// The value in the first line that starts with `key` and a colon, or "".
std::string_view field_of(std::string_view text, std::string_view key);

// Between spaces or commas.
Names names_in(std::string_view list);

}  // namespace ocltst::fuzz
