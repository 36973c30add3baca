#pragma once

#include <cstddef>
#include <string>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

// One line of at most `columns` characters, from totals whose `not_run` is what is still to come.
std::string progress_bar(const Totals& so_far, size_t columns);

}  // namespace ocltst::results
