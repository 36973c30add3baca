#pragma once

#include "filter.hpp"
#include "trace_files.hpp"

namespace ocltst::trace {

// Prints where two traces, or those of two folders, first part. Returns whether they do.
bool print_difference(const std::filesystem::path& first, const std::filesystem::path& second, Filter& filter,
                      Remarks& remarks);

}  // namespace ocltst::trace
