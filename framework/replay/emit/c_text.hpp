// Any bytes as pieces of C that stay what they are.
#pragma once

#include <string>
#include <string_view>

namespace ocltst::replay {

// Text of several lines becomes a literal for each, with `separator` between them.
std::string c_string(std::string_view bytes, std::string_view separator = " ");

// Each line of the text, or of up to 110 columns of it, as a // comment.
std::string c_comment(std::string_view text);

// The items of an array's initialiser.
std::string c_bytes(std::string_view bytes);

// A pointer to the bytes: as the number that they are, if they have a number's size.
std::string c_value(std::string_view bytes);

// The shortest start of the bytes that, repeated, gives them all; or all of them, if that start is long.
std::string_view repeated_part(std::string_view bytes);

}  // namespace ocltst::replay
