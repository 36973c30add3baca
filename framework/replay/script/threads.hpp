// Which thread makes each step of a script, and what it first waits for. The player and the C file share it.
#pragma once

#include "candidate.hpp"

namespace ocltst::replay {

// Steps are named by their positions. One that is inside a callback is on no thread.
struct ThreadPlan {
  // The first is the main thread, which may have no step. The others are in the order of their first steps.
  std::vector<std::vector<Index>> threads;
  // By step: the earlier steps of other threads that must have ended before it begins.
  std::map<Index, std::vector<Index>> waits;
};

// For an arranged script.
ThreadPlan plan_threads(const Script& script, Threading threading);

// The main thread counts, even with no step.
size_t count_threads(const Script& script, const Candidate& candidate);

// "" for one thread; otherwise such as " on 3 threads" or " on 3 threads that run free".
std::string on_threads(const Script& script, const Candidate& candidate);

}  // namespace ocltst::replay
