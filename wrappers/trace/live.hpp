#pragma once

#include <ocltst/trace/writer/stream.hpp>

namespace ocltst::trace {

// Prints the records of `file` to standard error as they are written, as `ocltst trace` would later.
Observer print_live(const File& file);

}  // namespace ocltst::trace
