#pragma once

#include <span>

#include "cause_work.hpp"

namespace ocltst::findings {

// A line for each cause, with what is wrong beneath it, and then the totals.
std::string table_of(std::span<const Finding> findings);

}  // namespace ocltst::findings
