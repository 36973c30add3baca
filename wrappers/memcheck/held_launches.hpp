// Launches that wait for a user event. Each is checked when the program lets it go, and waits for that.
#pragma once

#include "state.hpp"

namespace ocltst::memcheck {

inline constexpr size_t most_held_launches = 1024;

// Checks those that nothing else holds back any more, and lets them run.
void resume_held_launches(State& state);

// Lets all run unchecked. After a failed user event, a driver may never end what they follow.
void give_up_held_launches(State& state);

}  // namespace ocltst::memcheck
