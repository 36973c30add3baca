#pragma once

#include <string>
#include <vector>

namespace ocltst::results {

// One line that a shell splits back into exactly `words`, whatever bytes they hold.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace ocltst::results
