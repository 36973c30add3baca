#include "order.hpp"

namespace ocltst::memcheck {
namespace {

Stamp closed_gate() { return {std::make_shared<Lane>(Lane{.is_gate = true, .last = 1}), 1}; }

size_t width_of(const Queue& queue) { return queue.is_in_order ? 1 : 2; }

}  // namespace

void Clock::add(const Stamp& stamp) {
  if (includes(stamp)) return;
  numbers_[stamp.lane] = stamp.number;
}

void Clock::add(const Clock& other) {
  for (const auto& [lane, number] : other.numbers_) add({lane, number});
}

void Clock::add_foreign(const Clock& other, const std::shared_ptr<Lane>& queue) {
  for (const auto& [lane, number] : other.numbers_) {
    if (lane->queue != queue) add({lane, number});
  }
}

void Clock::forget_what_is_done() {
  std::erase_if(numbers_, [](const auto& entry) { return Stamp{entry.first, entry.second}.is_done(); });
}

bool Clock::includes(const Stamp& stamp) const {
  const auto reaches = [&](const std::shared_ptr<Lane>& lane) {
    const auto found = numbers_.find(lane);
    return found != numbers_.end() && found->second >= stamp.number;
  };
  return stamp.is_done() || reaches(stamp.lane) || reaches(stamp.lane->queue);
}

bool Clock::is_held() const {
  return std::ranges::any_of(
      numbers_, [](const auto& entry) { return entry.first->is_gate && entry.first->done == 0; });
}

bool Clock::is_held_by_user_events_alone() const {
  return is_held() && std::ranges::none_of(numbers_, [](const auto& entry) {
           return entry.first->is_gate && entry.first->done == 0 && !entry.first->is_user_event;
         });
}

void Clock::complete() const {
  for (const auto& [lane, number] : numbers_) lane->done = std::max(lane->done, number);
}

std::shared_ptr<Lane> Clock::chain_to_extend(const std::shared_ptr<Lane>& queue) const {
  for (const auto& [lane, number] : numbers_) {
    if (lane->queue == queue && lane->last == number) return lane;
  }
  return nullptr;
}

void Order::add_queue(const QueuePtr& queue) {
  queues_.add(queue);
  widths_[queue->context] += width_of(*queue);
}

void Order::release(const QueuePtr& queue) {
  if (!queues_.release(queue)) return;
  widths_[queue->context] -= width_of(*queue);
  if (widths_[queue->context] == 0) widths_.erase(queue->context);
}

// The driver waits for the queue before it changes this.
void Order::set_in_order(Queue& queue, bool is_in_order) {
  widths_[queue.context] -= width_of(queue);
  queue.is_in_order = is_in_order;
  widths_[queue.context] += width_of(queue);
  queue.barrier = queue.all;
}

bool Order::is_concurrent(cl_context context) const {
  const auto found = widths_.find(context);
  return found != widths_.end() && found->second > 1;
}

// A wait that comes before its signal counts as held until the host knows it to be complete.
void Order::await_semaphores(const api::Call& call, Clock& clock) {
  for (const api::Word semaphore : words_of(call, api::Part::objects)) {
    if (const auto signal = semaphores_.extract(semaphore)) {
      clock.add(signal.mapped()->clock);
    } else {
      clock.add(closed_gate());
    }
  }
}

TimingPtr Order::enqueue(Queue& queue, const api::Call& call, bool may_wait_for_host) {
  using api::Effect;
  const api::Function& function = call.function;
  const auto awaited = words_of(call, api::Part::wait_list);
  const bool follows_all =
      queue.is_in_order ||
      (awaited.empty() && (function.does(Effect::marker) || function.does(Effect::barrier)));
  auto timing = std::make_shared<Timing>();
  Clock& clock = timing->clock;
  clock.add(follows_all ? queue.all : queue.barrier);
  for (const api::Word handle : awaited) {
    if (const auto event = events.find(handle)) clock.add(event->timing->clock);
  }
  if (function.does(Effect::awaits)) await_semaphores(call, clock);
  if (may_wait_for_host) clock.add(closed_gate());

  auto lane = follows_all ? queue.lane : clock.chain_to_extend(queue.lane);
  if (!lane) lane = std::make_shared<Lane>(Lane{queue.lane});
  lane->last = queue.lane->last = queue.lane->last + 1;
  clock.add(timing->stamp = {lane, lane->last});

  if (follows_all) queue.all = {};
  queue.all.add_foreign(clock, queue.lane);
  queue.all.add({queue.lane, queue.lane->last});
  if (queue.lane->last % 256 == 0) queue.all.forget_what_is_done();
  if (function.does(Effect::barrier)) queue.barrier = clock;
  if (function.does(Effect::signals)) {
    for (const api::Word semaphore : words_of(call, api::Part::objects)) semaphores_[semaphore] = timing;
  }
  return timing;
}

void Order::add_event(api::Word handle, TimingPtr timing) {
  events.add(std::make_shared<Event>(Event{{handle}, std::move(timing)}));
}

void Order::add_gate(api::Word handle) {
  auto timing = std::make_shared<Timing>(Timing{closed_gate()});
  timing->stamp.lane->is_user_event = true;
  timing->clock.add(timing->stamp);
  add_event(handle, std::move(timing));
}

void Order::complete(api::Word event) const {
  if (const auto found = events.find(event)) found->timing->clock.complete();
}

}  // namespace ocltst::memcheck
