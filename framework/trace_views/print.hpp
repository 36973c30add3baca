#pragma once

#include "filter.hpp"
#include "trace_files.hpp"

namespace ocltst::trace {

// Prints to standard output. `format` is text, jsonl, chrome or summary.
void print_traces(const std::vector<TraceFile>& files, std::string_view format, Filter& filter,
                  Remarks& remarks);

}  // namespace ocltst::trace
