#include "held_launches.hpp"

#include <utility>

#include "launch_check.hpp"

namespace ocltst::memcheck {
namespace {

// They stay in the order in which they were enqueued, since one may wait for another.
void resume(State& state, bool gives_up) {
  std::vector<std::shared_ptr<LaunchCheck>> taken;
  std::unique_lock lock(state.mutex);
  for (auto& launch : std::exchange(state.held_launches, {}))
    (gives_up || launch->is_let_go() ? taken : state.held_launches).push_back(std::move(launch));
  lock.unlock();
  for (const auto& launch : taken) launch->resume(gives_up);
}

}  // namespace

void resume_held_launches(State& state) { resume(state, false); }

void give_up_held_launches(State& state) { resume(state, true); }

}  // namespace ocltst::memcheck
