// One call that enqueues or records a command.
#pragma once

#include "state.hpp"

namespace ocltst::memcheck {

// Both in the place of call.proceed().
void enqueue(State& state, api::Call& call, const Origin& origin);
void record(State& state, api::Call& call);

}  // namespace ocltst::memcheck
