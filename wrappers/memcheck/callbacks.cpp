#include "callbacks.hpp"

#include <atomic>
#include <chrono>

namespace ocltst::memcheck::callbacks {
namespace {

using Listener = std::function<void(const api::Call&)>;
using Time = std::chrono::steady_clock;

// All without destructors, since programs call CL while they exit.
const Listener* listener_before;
const Listener* listener_after;
thread_local int running_here = 0;
std::atomic<int> running = 0;
std::atomic<Time::time_point> last_start;
std::atomic<bool> has_any = false;
std::atomic<bool> has_unwatched = false;

void run_watched(api::Call& callback) {
  last_start = Time::now();
  ++running;
  ++running_here;
  (*listener_before)(callback);
  callback.proceed();
  (*listener_after)(callback);
  --running_here;
  --running;
}

}  // namespace

void set_listeners(Listener before, Listener after) {
  listener_before = new Listener(std::move(before));
  listener_after = new Listener(std::move(after));
}

bool watch(api::Call& call) {
  const auto position = call.function.position_of(api::Part::callback);
  if (!position || call.arguments[*position] == 0) return false;
  const api::Function* row = api::row_of(call.function.parameters[*position]);
  void* const watched = row ? api::make_thunk(*row, call.pointer<void>(*position), run_watched) : nullptr;
  if (watched) call.arguments[*position] = reinterpret_cast<api::Word>(watched);
  if (!watched) has_unwatched = true;
  if (call.function.does(api::Effect::enqueues) || call.function.parameters[0].type == api::Type::event)
    has_any = true;
  return watched != nullptr;
}

bool may_wait_here() { return running_here == 0 && !has_unwatched; }

bool were_used() { return has_any; }

bool are_stuck() { return running > 0 && Time::now() - last_start.load() > std::chrono::seconds(1); }

}  // namespace ocltst::memcheck::callbacks
