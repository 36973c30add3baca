// What the exports need of the library's state.
#pragma once

#include <ocltst/api/dispatch_table.hpp>
#include <ocltst/host/recorder.hpp>

namespace ocltst::dispatch {

// Where every call goes. Valid on a thread that has a recorder slot.
extern api::DispatchTable chain_entry;

// Starts the library from the environment, unless it has been started, and gives the thread its slot.
api::RecorderSlot& prepare_thread();

// For calls that no wrapper that watches calls sees.
const cl_icd_dispatch& own_calls();

}  // namespace ocltst::dispatch
