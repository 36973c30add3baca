#pragma once

#include <sys/types.h>

#include <ocltst/protocol/progress.hpp>

namespace ocltst::worker {

// From now on, a fault that would end the process first stops it, until the runner has read its stacks.
// Signals that are handled already, as by a sanitizer, are left alone.
void stop_at_crashes(protocol::Progress& progress, pid_t runner);

}  // namespace ocltst::worker
