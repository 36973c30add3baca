// Knows when the program's callbacks run. No call may wait inside one, and one that waits for the program can
// hold up the driver.
#pragma once

#include <functional>

#include <ocltst/api/call.hpp>

namespace ocltst::memcheck::callbacks {

// Once, before any call. They get each callback, before and after it runs.
void set_listeners(std::function<void(const api::Call&)> before, std::function<void(const api::Call&)> after);

// For every call. Says whether it has a callback, which the listeners will get.
bool watch(api::Call& call);

bool may_wait_here();
bool were_used();
// Whether they have been running for so long that one may be waiting for this thread.
bool are_stuck();

}  // namespace ocltst::memcheck::callbacks
