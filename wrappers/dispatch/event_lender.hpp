// Gives wrappers the event of a command that the program enqueues without one. It lies beneath every
// wrapper that watches calls, so each of those sees the call as the program made it.
#pragma once

#include <ocltst/api/dispatch_table.hpp>

namespace ocltst::dispatch {

// The table that leads to `next` through the lender. There is one lender in a process.
const api::DispatchTable& lend_events_above(const api::DispatchTable& next);

// See ocltst_wrapper_host.
void want_event(cl_event* loan, int is_wanted);

}  // namespace ocltst::dispatch
