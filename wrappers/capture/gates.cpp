#include "gates.hpp"

namespace ocltst::capture {

using api::Effect;
using api::Part;

std::vector<api::Word> awaited_queues(const CapturedCall& captured) {
  std::vector<api::Word> queues;
  for (const api::Word event : captured.words(Part::wait_list)) {
    api::Word queue = 0;
    api::Wrapper::own().clGetEventInfo(reinterpret_cast<cl_event>(event), CL_EVENT_COMMAND_QUEUE,
                                       sizeof queue, &queue, nullptr);
    queues.push_back(queue != 0 ? queue : event);
  }
  return queues;
}

bool Gates::hold(api::Word queue) const {
  const std::lock_guard lock(mutex_);
  // A command buffer may be enqueued without naming its queues.
  return queue == 0 ? !closed_.empty() : closed_.contains(queue) || closed_.contains(0);
}

void Gates::clear() {
  const std::lock_guard lock(mutex_);
  closed_.clear();
  signals_.clear();
}

void Gates::inherit(api::Word heir, api::Word from) {
  if (const auto found = closed_.find(from); found != closed_.end() && heir != from)
    closed_[heir].insert(found->second.begin(), found->second.end());
}

void Gates::open(api::Word gate, api::Word next) {
  for (auto& [held, gates] : closed_) {
    if (gates.erase(gate) > 0 && next != 0) inherit(held, next);
  }
  std::erase_if(closed_, [](const auto& entry) { return entry.second.empty(); });
}

void Gates::follow_command(const CapturedCall& captured) {
  const api::Function& function = captured.call.function;
  std::unique_lock lock(mutex_);
  if (closed_.empty() && !function.does(Effect::awaits) && !function.does(Effect::signals)) return;
  lock.unlock();
  const std::vector<api::Word> awaited = awaited_queues(captured);
  const api::Word queue = captured.queue();
  lock.lock();
  for (const api::Word other : awaited) inherit(queue, other);
  for (const api::Word semaphore : captured.words(Part::objects)) {
    if (function.does(Effect::awaits)) {
      if (--signals_[semaphore] < 0) closed_[queue].insert(semaphore);
      inherit(queue, semaphore);
    } else if (function.does(Effect::signals)) {
      inherit(semaphore, queue);
      if (++signals_[semaphore] == 0) open(semaphore, queue);
    }
  }
}

void Gates::follow(const CapturedCall& captured) {
  const api::Call& call = captured.call;
  const api::Function& function = call.function;
  if (function.does(Effect::enqueues)) return follow_command(captured);
  const bool is_of_fence = function.does(Effect::shares) && function.result.type == api::Type::event;
  const std::lock_guard lock(mutex_);
  if (function.does(Effect::makes_gate) || is_of_fence) closed_[call.result] = {call.result};
  if (function.does(Effect::opens_gate)) open(call.arguments[0]);
  if (function.result.type == api::Type::handle) signals_.erase(call.result);
}

}  // namespace ocltst::capture
