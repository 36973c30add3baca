#include "launch_check.hpp"

#include <chrono>
#include <thread>

#include "callbacks.hpp"
#include "examination.hpp"
#include "held_launches.hpp"
#include "item_order.hpp"
#include "not_finite.hpp"

namespace ocltst::memcheck {
namespace {

using namespace std::chrono_literals;

// A launch is compared on the host while that is cheap: with this much memory, this often, and this quick.
constexpr uint64_t small_launch = 256 << 10;
constexpr uint64_t first_launches = 8;
constexpr auto quick_trial = 5ms;
// Where commands may race, a snapshot is worth more: it can tell later which bytes the launch used.
constexpr uint64_t small_concurrent_launch = 4 << 20;
constexpr unsigned most_false_suspicions = 3;

constexpr const char* is_held_back = "it waits for something that the program has yet to do";

}  // namespace

LaunchCheck::LaunchCheck(State& state, const api::Call& call, Origin& origin, QueuePtr queue)
    : state_(state), call_(call), queue_(std::move(queue)) {
  std::unique_lock lock(state.mutex);
  kernel_ = state.kernels.kernels.find(call.argument(api::Part::kernel));
  if (kernel_) {
    launch_.program = reinterpret_cast<cl_program>(kernel_->program->handle);
    launch_.code = kernel_->program->code;
  }
  lock.unlock();
  launch_.context = queue_->context;
  launch_.device = queue_->device;
  if (kernel_) {
    launch_.traits =
        launch_.code->traits(call.pointer<_cl_kernel>(api::Part::kernel), launch_.program, launch_.device);
    origin.kernel = launch_.traits->name;
    origin.build = launch_.code->number;
  }
  launch_.origin = origin;
}

bool LaunchCheck::may_wait_for_host() const {
  if (!kernel_ || (launch_.traits->has_source && !launch_.traits->may_spin)) return false;
  return std::ranges::any_of(kernel_->arguments, [&](const auto& entry) {
    const Argument& argument = entry.second;
    if (!argument.memory) return argument.is_address && argument.word() != 0;
    const Storage& storage = *argument.memory->storage;
    return launch_.traits->has_source ? storage.is_host_visible : storage.has_atomics;
  });
}

std::vector<Use> LaunchCheck::uses() const {
  return kernel_ ? uses_of_arguments(*kernel_, launch_.traits.get()) : std::vector<Use>();
}

void LaunchCheck::refuse_what_cannot_be_repeated() const {
  if (!kernel_) throw Obstacle("its kernel was made unseen");
  const Traits& traits = *launch_.traits;
  if (!kernel_->reaches.empty()) throw Obstacle("clSetKernelExecInfo gives it memory besides its arguments");
  if (traits.enqueues) throw Obstacle("it may enqueue kernels");
  if (traits.has_variables) throw Obstacle("its program has variables that a second run would change");
  if (may_wait_for_host()) throw Obstacle("it may wait for the host through shared memory");
  if (!callbacks::may_wait_here()) throw Obstacle("it is enqueued by a callback");
  if (!clock_ && queue_->all.is_held()) throw Obstacle(is_held_back);
}

bool LaunchCheck::is_for_screening(const Timing& timing) const {
  const Options& options = state_.options;
  if (options.checks_order_of(launch_.origin) || options.checks_finite || options.compare == "host" ||
      !kernel_->leaves.empty() || !Screening::takes(launch_))
    return false;
  for (const Region& region : launch_.regions) {
    if (Conflicts::may_arise(*region.storage, region.bytes, timing)) return false;
  }
  if (options.compare == "device") return true;
  if (state_.order.is_concurrent(launch_.context)) return launch_.content_size() > small_concurrent_launch;
  return launch_.content_size() > small_launch || launch_.traits->launches > first_launches ||
         launch_.traits->is_slow;
}

void LaunchCheck::plan(const Timing& timing) {
  if (queue_->is_in_order && timing.clock.is_held_by_user_events_alone() && !state_.has_failed_gate &&
      state_.held_launches.size() < most_held_launches)
    clock_ = timing.clock;
  try {
    refuse_what_cannot_be_repeated();
    launch_.read_range(call_);
    launch_.take_arguments(*kernel_, state_.options.guard);
    is_first_ = ++launch_.traits->launches == 1;
    is_screened_ = !clock_ && is_for_screening(timing);
    number_ = timing.stamp.number;
    is_at_front_ = std::max(queue_->idle_after, queue_->lane->done) + 1 == number_;
  } catch (const Obstacle& obstacle) {
    obstacle_ = obstacle.what();
  }
}

bool LaunchCheck::is_held() const {
  const std::lock_guard lock(state_.mutex);
  return clock_ ? clock_->is_held() : queue_->all.is_held();
}

void LaunchCheck::await(cl_event event) const {
  // Another thread may have put a held command before it.
  if (is_held()) throw Obstacle(is_held_back);
  if (callbacks::were_used()) {
    if (!hold_) driver().clFlush(reinterpret_cast<cl_command_queue>(queue_->handle));
    for (auto pause = 10us;
         ask<cl_int>(driver().clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_COMPLETE;
         pause = std::min(pause * 5 / 4, 1000us)) {
      if (callbacks::are_stuck()) throw Obstacle("a callback holds up its queue");
      std::this_thread::sleep_for(pause);
    }
  }
  require(driver().clWaitForEvents(1, &event), "a command that it follows");
}

void LaunchCheck::await_turn() const {
  const auto awaited = words_of(call_, api::Part::wait_list);
  if (is_at_front_ && awaited.empty()) return;
  cl_event marker = nullptr;
  require(driver().clEnqueueMarkerWithWaitList(
              reinterpret_cast<cl_command_queue>(queue_->handle), awaited.size(),
              awaited.empty() ? nullptr : reinterpret_cast<const cl_event*>(awaited.data()), &marker),
          "waiting for what it follows");
  await(OwnedEvent(marker).get());
}

// A run on copies would follow them into the real memory.
void LaunchCheck::refuse_stored_pointers() {
  const std::lock_guard lock(state_.mutex);
  const auto points_into_one = [&](std::string_view bytes) { return state_.memories.has_address_in(bytes); };
  for (const Argument& argument : launch_.arguments) {
    if (!argument.memory && argument.value && points_into_one(*argument.value))
      throw Obstacle("an argument holds pointers");
  }
  for (size_t index = 0; snapshot_ && index < snapshot_->contents.size(); ++index) {
    const Bytes& bytes = snapshot_->contents[index];
    if (points_into_one({reinterpret_cast<const char*>(bytes.data()), bytes.size()}))
      throw Obstacle("its memory holds pointers");
  }
}

void LaunchCheck::rehearse() {
  const Options& options = state_.options;
  Traits& traits = *launch_.traits;
  refuse_stored_pointers();
  Rehearsal rehearsal(*workshop_, snapshot_);
  const auto start = std::chrono::steady_clock::now();
  const bool is_thorough = is_screened_ || (is_first_ && launch_.content_size() <= small_concurrent_launch);
  aftermaths_ = examine(rehearsal, is_thorough, state_.findings);
  traits.is_slow = std::chrono::steady_clock::now() - start > quick_trial * (is_thorough ? 3 : 1);
  if (options.checks_finite && !state_.has_found_not_finite && check_finite(rehearsal, state_.findings))
    state_.has_found_not_finite = true;
  if (options.checks_order_of(launch_.origin)) check_item_order(rehearsal, state_.findings);
}

void LaunchCheck::run_before() {
  if (launch_.regions.empty()) return;
  if (launch_.global.empty() && !call_.function.position_of(api::Part::global_size))
    throw Obstacle("its row does not give its range of work-items");
  if (launch_.global.empty() || std::ranges::count(launch_.global, 0) > 0) {
    for (const Region& region : launch_.regions) aftermaths_.push_back({{}, region.unwritten});
    return;
  }
  if (clock_) {
    hold_.emplace(reinterpret_cast<cl_command_queue>(queue_->handle), words_of(call_, api::Part::wait_list),
                  launch_);
    return;
  }
  await_turn();
  workshop_ = state_.workshop(launch_.context, launch_.device);
  turn_ = std::unique_lock(workshop_->mutex);
  if (is_screened_ && Screening::works_in(*workshop_)) {
    refuse_stored_pointers();
    if (screening_.emplace(*workshop_, launch_).run_trial()) return;
    screening_.reset();
  }
  snapshot_ = take_snapshot(*workshop_, launch_);
  rehearse();
}

void LaunchCheck::run_after() {
  if (is_held()) throw Obstacle(is_held_back);
  Traits& traits = *launch_.traits;
  const bool has_agreed = screening_->compare_with_real(event_);
  std::unique_lock lock(state_.mutex);
  // Another thread's command may have got in before it.
  if (queue_->lane->last == number_) queue_->idle_after = number_;
  lock.unlock();
  aftermaths_ = screening_->aftermaths();
  if (has_agreed) return;
  if (!traits.varies && !traits.reads_poison && traits.false_suspicions < most_false_suspicions) {
    snapshot_ = screening_->snapshot();
    screening_.reset();
    rehearse();
    if (!traits.varies && !traits.reads_poison && ++traits.false_suspicions == most_false_suspicions) {
      state_.findings.report_partly_checked(launch_.origin, "what it reads is no longer checked",
                                            "it gives another result on copies of its memory");
    }
  }
  for (Aftermath& aftermath : aftermaths_) aftermath.unwritten = {};
}

void LaunchCheck::run_when_let_go() {
  if (!callbacks::may_wait_here()) throw Obstacle("a callback lets it go");
  for (const OwnedEvent& event : hold_.value().events()) await(event.get());
  std::unique_lock lock(state_.mutex);
  // Other queues may have written since.
  for (Region& region : launch_.regions) region.unwritten = region.unwritten & region.storage->unwritten;
  lock.unlock();
  workshop_ = state_.workshop(launch_.context, launch_.device);
  const std::lock_guard turn(workshop_->mutex);
  snapshot_ = take_snapshot(*workshop_, launch_);
  rehearse();
  workshop_->tidy();
}

void LaunchCheck::resume(bool gives_up) {
  if (gives_up) {
    obstacle_ = "a user event has failed";
  } else {
    attempt(&LaunchCheck::run_when_let_go);
  }
  hold_.reset();
  if (obstacle_.empty()) return;
  report_obstacle();
  const std::lock_guard lock(state_.mutex);
  state_.memories.assume_written(true);
}

void LaunchCheck::report_obstacle() {
  state_.findings.report_unchecked(launch_.origin, "it is not run on copies of its memory", obstacle_);
}

void LaunchCheck::attempt(void (LaunchCheck::*step)()) {
  try {
    return (this->*step)();
  } catch (const Obstacle& obstacle) {
    obstacle_ = obstacle.what();
  } catch (const std::bad_alloc&) {
    obstacle_ = "the host has no room for copies of its memory";
  }
  screening_.reset();
  snapshot_.reset();
  aftermaths_.clear();
}

void LaunchCheck::before() {
  if (obstacle_.empty()) attempt(&LaunchCheck::run_before);
  if (!screening_ && turn_) {
    workshop_->tidy();
    turn_.unlock();
  }
}

void LaunchCheck::after(cl_event event, bool has_succeeded) {
  event_ = event;
  if (screening_ && has_succeeded) attempt(&LaunchCheck::run_after);
  screening_.reset();
  if (turn_) {
    workshop_->tidy();
    turn_.unlock();
  }
  if (!has_succeeded) return hold_.reset();
  if (!obstacle_.empty()) {
    follows_pointers_ = true;
    report_obstacle();
  } else if (launch_.traits->uses_atomic_results || launch_.traits->varies) {
    // The real launch may write other bytes than those on copies did.
    for (size_t index = 0; index < aftermaths_.size(); ++index) {
      if (!launch_.regions[index].is_const &&
          aftermaths_[index].unwritten != launch_.regions[index].unwritten)
        aftermaths_[index].unwritten = {};
    }
  }
}

const Aftermath* LaunchCheck::aftermath_of(const Use& use) const {
  for (size_t index = 0; index < aftermaths_.size(); ++index) {
    if (std::ranges::count(launch_.regions[index].arguments, *use.operand.argument) > 0)
      return &aftermaths_[index];
  }
  return nullptr;
}

void LaunchCheck::note_disturbance() {
  if (!snapshot_) aftermaths_.clear();
}

}  // namespace ocltst::memcheck
