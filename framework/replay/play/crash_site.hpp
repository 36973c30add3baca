#pragma once

#include <ocltst/replay/script/exchange.hpp>

namespace ocltst::replay {

// Has a crash of this process put its innermost frames into the report, and then take its course.
void note_crash_site_in(Report& report);

// Before each call. LLVM puts in a handler of its own, which passes a fault on to ours, but not an abort.
void keep_noting_aborts();

}  // namespace ocltst::replay
