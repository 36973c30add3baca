#include "enqueuing.hpp"

#include <ocltst/common/gates.hpp>

#include "held_launches.hpp"
#include "launch_check.hpp"

namespace ocltst::memcheck {
namespace {

using api::Effect;
using api::Part;

class Enqueuing {
 public:
  Enqueuing(State& state, api::Call& call, Origin origin)
      : state_(state), call_(call), function_(call.function), origin_(std::move(origin)) {}

  void run() {
    find_queue();
    if (!queue_) return proceed_unfollowed();
    if (function_.does(Effect::launches))
      launch_ = std::make_shared<LaunchCheck>(state_, call_, origin_, queue_);
    begin();
    for (const Use& use : uses_) stop_watching(use);
    if (launch_) launch_->before();
    const OwnedEvent event = proceed();
    const bool has_succeeded = call_.status() == CL_SUCCESS;
    if (launch_) launch_->after(event.get(), has_succeeded);
    if (has_succeeded && !recording_) {
      for (Use& use : uses_) narrow(use, call_);
    }
    state_.judge(end(has_succeeded));
    if (has_succeeded) follow_up(event.get());
    if (launch_ && launch_->is_put_off()) put_off();
  }

 private:
  void put_off() {
    std::unique_lock lock(state_.mutex);
    state_.held_launches.push_back(launch_);
    const bool has_failed_gate = state_.has_failed_gate;
    lock.unlock();
    // Another thread may have set its user event by now.
    has_failed_gate ? give_up_held_launches(state_) : resume_held_launches(state_);
  }

  void find_queue() {
    const std::lock_guard lock(state_.mutex);
    if (function_.does(Effect::runs_recorded))
      recording_ = state_.recordings.find(call_.argument(Part::command_buffer));
    const api::Word handle = common::queue_of(call_);
    queue_ = handle == 0 && recording_ ? recording_->queue : state_.order.queue(handle);
  }

  void proceed_unfollowed() {
    state_.sent.stop();
    call_.proceed();
    if (call_.status() != CL_SUCCESS) return;
    state_.findings.report_unchecked(origin_, "it is not followed", "its queue was released, or made unseen");
    const std::lock_guard lock(state_.mutex);
    state_.memories.assume_written(false);
  }

  void begin() {
    const std::lock_guard lock(state_.mutex);
    timing_ = state_.order.enqueue(*queue_, call_, launch_ && launch_->may_wait_for_host());
    uses_ = launch_ ? launch_->uses() : recording_ ? recording_->uses : uses_named_by(call_, state_.memories);
    if (function_.does(Effect::unmaps)) find_map();
    if (launch_) launch_->plan(*timing_);
    for (const Use& use : uses_) is_disturbed_ |= use.memory->storage->writes_in_call > 0;
    for (const Use& use : uses_) {
      use.memory->storage->writes_in_call += use.writes ? 1 : 0;
      use.memory->storage->writes_begun += use.writes ? 1 : 0;
    }
    writes_begun_ = writes_begun();
  }

  uint64_t writes_begun() const {
    uint64_t count = 0;
    for (const Use& use : uses_) count += use.memory->storage->writes_begun;
    return count;
  }

  void find_map() {
    const api::Word pointer = call_.argument(Part::pointer);
    const auto object = std::ranges::find(function_.parameters, api::Type::mem, &api::Parameter::type);
    const MemoryPtr memory =
        object == function_.parameters.end()
            ? state_.memories.allocation(pointer)
            : state_.memories.object(call_.arguments[object - function_.parameters.begin()]);
    if (!memory) return;
    const std::vector<Map>& maps = memory->storage->maps;
    const auto map = std::ranges::find(maps.rbegin(), maps.rend(), pointer, &Map::pointer);
    if (map == maps.rend()) return;
    ended_map_ = map->touch;
    uses_.push_back(
        {memory, ended_map_->operand, ended_map_->extent, true, ended_map_->may_write, ended_map_->is_exact});
  }

  void stop_watching(const Use& use) {
    const api::Word address = use.memory->storage->host_address;
    if (address != 0 && (use.writes || function_.does(Effect::maps)))
      state_.sent.stop(address + use.memory->bytes.begin, use.memory->bytes.size());
  }

  bool reads_host_by_object(const Use& use) const {
    return use.memory->storage->host_address != 0 && !use.memory->is_image() && !names_host(use) &&
           !call_.blocks() && !function_.does(Effect::maps) && !function_.does(Effect::unmaps) &&
           !use.memory->is_pointer();
  }

  bool names_host(const Use& use) const {
    return !recording_ && use.access && function_.parameters[use.access->position].type == api::Type::host;
  }

  OwnedEvent proceed() {
    const bool wants_event =
        common::SentMemory::wants_event(call_) || (launch_ && launch_->wants_event()) ||
        std::ranges::any_of(uses_, [&](const Use& use) { return reads_host_by_object(use); });
    if (wants_event) return OwnedEvent(api::Wrapper::proceed_for_event(call_));
    call_.proceed();
    return nullptr;
  }

  std::vector<Suspicion> end(bool has_succeeded) {
    const std::lock_guard lock(state_.mutex);
    for (const Use& use : uses_) use.memory->storage->writes_in_call -= use.writes ? 1 : 0;
    if (!has_succeeded) return {};
    if (launch_ && (is_disturbed_ || writes_begun() != writes_begun_)) launch_->note_disturbance();
    const ByteSet copied_unwritten = unwritten_that_is_copied();
    std::vector<Suspicion> suspicions;
    for (const Use& use : uses_) {
      const TouchPtr touch = touch_of(use);
      std::ranges::move(state_.conflicts.add(*use.memory->storage, touch, minds_maps(use)),
                        std::back_inserter(suspicions));
      apply(use, touch);
    }
    if (!copied_unwritten.empty()) {
      ByteSet& unwritten = std::ranges::find_if(uses_, &Use::writes)->memory->storage->unwritten;
      unwritten = (unwritten | copied_unwritten).thinned(most_unwritten_ranges);
    }
    if (launch_ && launch_->follows_pointers()) state_.memories.assume_written(!launch_->is_unknown());
    if (recording_ && recording_->has_launch) state_.memories.assume_written(!recording_->is_unlimited);
    if (launch_ && launch_->snapshot() && state_.order.is_concurrent(queue_->context))
      state_.keep(launch_->snapshot());
    if (const auto* event = call_.pointer<const api::Word>(Part::event))
      state_.order.add_event(*event, timing_);
    if (call_.blocks()) timing_->clock.complete();
    return suspicions;
  }

  // The host's side of a transfer may well be mapped.
  bool minds_maps(const Use& use) const {
    return !function_.does(Effect::maps) && !function_.does(Effect::unmaps) && !names_host(use);
  }

  // A held copy may run after a write that is yet to be enqueued.
  ByteSet unwritten_that_is_copied() const {
    if (recording_ || uses_.size() != 2 || uses_[0].writes == uses_[1].writes || timing_->clock.is_held())
      return {};
    const Use& source = uses_[uses_[0].writes ? 1 : 0];
    const Use& target = uses_[uses_[0].writes ? 0 : 1];
    const Storage& storage = *target.memory->storage;
    if (!source.is_exact || !target.is_exact || !target.memory->made.function || storage.host_address != 0)
      return {};
    if (names_host(source) && !source.memory->storage->maps.empty()) return {};
    const ByteSet unwritten = source.memory->storage->unwritten & source.bytes;
    return unwritten.empty() ? unwritten : unwritten.copied(source.bytes, target.bytes);
  }

  TouchPtr touch_of(const Use& use) const {
    Touch touch{timing_,   origin_, use.operand,  use.memory->storage.get(),
                use.bytes, {},      use.is_exact, use.writes};
    if (use.is_exact && use.writes) touch.written = use.bytes;
    if (const Aftermath* aftermath = launch_ ? launch_->aftermath_of(use) : nullptr) {
      touch.written = aftermath->written & use.bytes;
      touch.may_write = !touch.written.empty();
      touch.is_examined = true;
      touch.snapshot = launch_->snapshot();
    } else if (!use.access && use.memory->is_read_only && !ended_map_) {
      touch.may_write = false;
    }
    return std::make_shared<Touch>(std::move(touch));
  }

  void apply(const Use& use, const TouchPtr& touch) {
    Storage& storage = *use.memory->storage;
    const Aftermath* aftermath = launch_ ? launch_->aftermath_of(use) : nullptr;
    if (!storage.unwritten.empty() && (use.writes || touch->may_write)) {
      const ByteSet filled = aftermath ? use.bytes - aftermath->unwritten : use.bytes;
      storage.unwritten = (storage.unwritten - filled).thinned(most_unwritten_ranges);
    }
    if (touch->may_write) {
      storage.last_write = origin_;
      storage.was_written_by_command = true;
    }
    if (function_.does(Effect::maps))
      storage.maps.push_back(
          {function_.result.type == api::Type::mapped ? call_.result : use.address, touch});
    if (ended_map_) std::erase_if(storage.maps, [&](const Map& map) { return map.touch == ended_map_; });
  }

  void follow_up(cl_event event) {
    // A later launch of another queue may wait for the event before the program has flushed.
    if (call_.argument(Part::event) != 0)
      driver().clFlush(reinterpret_cast<cl_command_queue>(queue_->handle));
    if (recording_ && recording_->has_launch)
      state_.findings.report_unchecked(origin_, "its launches are not run on copies of their memory",
                                       "they are recorded");
    common::SentMemory::Sender sender{&function_, origin_.number, origin_.kernel};
    for (const Use& use : uses_) {
      if (event && use.writes && use.operand.identity.made.function && !launch_)
        sender.remark = fmt::format(", which are for {}, made by {}", use.operand.identity.name,
                                    use.operand.identity.made.text());
    }
    state_.sent.after(call_, event, sender);
    for (const Use& use : uses_) {
      if (!event || !reads_host_by_object(use) || use.bytes.ranges().size() != 1) continue;
      sender.remark =
          fmt::format(" of the host pointer of {}; {}", use.operand.identity.name, use.operand.history());
      const Range bytes = use.bytes.hull();
      state_.sent.watch(use.memory->storage->host_address, {.width = bytes.size(), .offset = bytes.begin},
                        event, sender);
    }
  }

  State& state_;
  api::Call& call_;
  const api::Function& function_;
  Origin origin_;
  QueuePtr queue_;
  std::shared_ptr<Recording> recording_;
  std::shared_ptr<LaunchCheck> launch_;
  TimingPtr timing_;
  std::vector<Use> uses_;
  TouchPtr ended_map_;
  bool is_disturbed_ = false;
  uint64_t writes_begun_ = 0;
};

}  // namespace

void enqueue(State& state, api::Call& call, const Origin& origin) { Enqueuing(state, call, origin).run(); }

void record(State& state, api::Call& call) {
  call.proceed();
  if (call.status() != CL_SUCCESS) return;
  std::unique_lock lock(state.mutex);
  const auto recording = state.recordings.find(call.argument(Part::command_buffer));
  if (!recording) return;
  const bool launches = call.function.does(Effect::launches);
  const auto kernel = launches ? state.kernels.kernels.find(call.argument(Part::kernel)) : nullptr;
  const auto code = kernel ? kernel->program->code : nullptr;
  lock.unlock();
  const auto traits =
      kernel ? code->traits(call.pointer<_cl_kernel>(Part::kernel),
                            reinterpret_cast<cl_program>(kernel->program->handle), recording->queue->device)
             : nullptr;
  lock.lock();
  std::vector<Use> uses =
      kernel ? uses_of_arguments(*kernel, traits.get()) : uses_named_by(call, state.memories);
  lock.unlock();
  for (Use& use : uses) narrow(use, call);
  lock.lock();
  std::ranges::move(uses, std::back_inserter(recording->uses));
  recording->has_launch |= launches;
  recording->is_unlimited |= launches && !kernel;
}

}  // namespace ocltst::memcheck
