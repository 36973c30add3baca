// What a driver says when it gives up, less all that varies from one case to the next.
#pragma once

#include <string>
#include <string_view>

namespace ocltst::results {

// Without the addresses, counts and generated names of one case, and fit for a line of a comment.
std::string generalised(std::string_view line);

// The line of a driver's last words that says why it gave up, or "".
std::string assertion_in(std::string_view output);

// That of a build log, less its place and the names that it quotes.
std::string first_complaint_in(const std::string& log);

}  // namespace ocltst::results
