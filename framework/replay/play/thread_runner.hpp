#pragma once

#include <ocltst/replay/script/threads.hpp>

namespace ocltst::replay {

// Has each step run on its thread, of which the caller is the main one, and returns when all have ended. A
// thread lives only from its first step to its last, since a program may have had thousands in turn. Neither
// function may throw, and `give_up`, for a thread that cannot be started, must not return.
void run_on_threads(const ThreadPlan& plan, size_t step_count, const std::function<void(Index)>& run,
                    const std::function<void(const std::string& why)>& give_up);

}  // namespace ocltst::replay
