#pragma once

#include "filter.hpp"
#include "trace_files.hpp"

namespace ocltst::trace {

// The default comes first.
std::vector<std::string> format_names();

// Prints to standard output. `format` is one of the above.
void print_traces(const std::vector<TraceFile>& files, std::string_view format, Filter& filter,
                  Remarks& remarks);

}  // namespace ocltst::trace
