#include "gates.hpp"

namespace ocltst::common {

using api::Effect;
using api::Part;

namespace {

std::span<const api::Word> words_of(const api::Call& call, Part part) {
  const auto position = call.function.position_of(part);
  return position ? call.words_in(*position) : std::span<const api::Word>();
}

}  // namespace

api::Word queue_of(const api::Call& call) {
  const auto queues = words_of(call, Part::queue);
  return queues.empty() ? 0 : queues[0];
}

std::vector<api::Word> awaited_queues(const api::Call& call, const cl_icd_dispatch& driver) {
  std::vector<api::Word> queues;
  for (const api::Word event : words_of(call, Part::wait_list)) {
    api::Word queue = 0;
    driver.clGetEventInfo(reinterpret_cast<cl_event>(event), CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue,
                          nullptr);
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

void Gates::follow_command(const api::Call& call, const cl_icd_dispatch& driver) {
  const api::Function& function = call.function;
  std::unique_lock lock(mutex_);
  if (closed_.empty() && !function.does(Effect::awaits) && !function.does(Effect::signals)) return;
  lock.unlock();
  const std::vector<api::Word> awaited = awaited_queues(call, driver);
  const api::Word queue = queue_of(call);
  lock.lock();
  for (const api::Word other : awaited) inherit(queue, other);
  for (const api::Word semaphore : words_of(call, Part::objects)) {
    if (function.does(Effect::awaits)) {
      if (--signals_[semaphore] < 0) closed_[queue].insert(semaphore);
      inherit(queue, semaphore);
    } else if (function.does(Effect::signals)) {
      inherit(semaphore, queue);
      if (++signals_[semaphore] == 0) open(semaphore, queue);
    }
  }
}

void Gates::follow(const api::Call& call, const cl_icd_dispatch& driver) {
  const api::Function& function = call.function;
  if (function.does(Effect::enqueues)) return follow_command(call, driver);
  const bool is_of_fence = function.does(Effect::shares) && function.result.type == api::Type::event;
  const std::lock_guard lock(mutex_);
  if (function.does(Effect::makes_gate) || is_of_fence) closed_[call.result] = {call.result};
  if (function.does(Effect::opens_gate)) open(call.arguments[0]);
  if (function.result.type == api::Type::handle) signals_.erase(call.result);
}

}  // namespace ocltst::common
