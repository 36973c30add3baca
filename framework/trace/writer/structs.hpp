// Stores the structs behind an argument, and all that they point to, depth first.
#pragma once

#include "stream.hpp"

namespace ocltst::trace {

// `at` is the cursor of the record that is being written.
char* put_structs(Stream& stream, char* at, const api::Call& call, size_t position);

}  // namespace ocltst::trace
