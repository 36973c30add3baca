// New memory has whatever was there before, which for a CPU device is the program's freed heap. A read or a
// map would bring that into the capture. Its contents are undefined, so they may as well be zeros.
#pragma once

#include "captured_call.hpp"

namespace ocltst::capture {

// For a call that has made a buffer, an image, SVM or USM from no data. It waits for a queue of its own.
void clear_new_memory(const CapturedCall& captured);

}  // namespace ocltst::capture
