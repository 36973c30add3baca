#pragma once

#include <string>
#include <vector>

namespace ocltst::reduce {

// Each as it is spelt, with its quotes, and with the word after a lone -D, -U or -I.
std::vector<std::string> split_options(const std::string& options);
std::string joined_options(const std::vector<std::string>& options);

bool is_for_preprocessor(const std::string& option);

// As one word of a command line.
std::string as_argument(const std::string& option);

}  // namespace ocltst::reduce
