#pragma once

#include <ocltst/replay/script/exchange.hpp>
#include <ocltst/replay/script/script.hpp>

namespace ocltst::replay {

// Has a crash of this process put its innermost frames into the report, and then take its course.
void note_crash_site_in(Report& report);

// Puts the step into that report. A crash of this thread puts it back there, whatever others have begun
// since.
void note_step_of_thread(const Step& step);
void note_end_of_steps();

// Before each call. LLVM puts in a handler of its own, which passes a fault on to ours, but not an abort.
void keep_noting_aborts();

}  // namespace ocltst::replay
