// The wrapper that finds a program's mistakes with memory. docs/memcheck.md is its manual.
#include <utility>

#include <ocltst/common/queries.hpp>

#include "callbacks.hpp"
#include "enqueuing.hpp"
#include "held_launches.hpp"
#include "objects.hpp"

namespace ocltst::memcheck {
namespace {

using api::Effect;
using api::Part;
using api::Type;

bool names_event_first(const api::Function& function) {
  return !function.parameters.empty() && function.parameters[0].type == Type::event &&
         !function.parameters[0].is_array();
}

// Whether a query of an event has told the program that its command is complete.
bool has_shown_completion(const api::Call& call) {
  const api::Word question = call.argument(Part::question);
  const auto* status = call.pointer<const cl_int>(Part::answer);
  return question == CL_PROFILING_COMMAND_END || question == CL_PROFILING_COMMAND_COMPLETE ||
         (question == CL_EVENT_COMMAND_EXECUTION_STATUS && status && *status == CL_COMPLETE);
}

class Memcheck : public api::Wrapper {
 public:
  explicit Memcheck(api::Settings& settings) : state_(settings), calls_(api::functions().size()) {
    for (const api::Function& function : api::functions())
      counted_as_.push_back(api::find_function(function.name)->id);
    callbacks::set_listeners([this](const api::Call& callback) { before_callback(callback); },
                             [this](const api::Call& callback) { after_callback(callback); });
    hook_every_call();
    promise_no_findings_at_end();
  }

  void begin_subtest(const char* /*id*/, const char* /*folder*/) override {
    for (auto& count : calls_) count = 0;
    state_.sent.abandon();
    state_.has_found_not_finite = false;
    const std::lock_guard lock(state_.mutex);
    state_.memories.restart_numbers();
    state_.conflicts.clear();
    state_.forget_snapshots();
    state_.has_failed_gate = false;
    // Their driver may be gone.
    static auto* const abandoned = new std::vector<std::shared_ptr<LaunchCheck>>;
    std::ranges::move(std::exchange(state_.held_launches, {}), std::back_inserter(*abandoned));
  }

  void end_subtest() override { state_.findings.finish(); }

  void on_call(api::Call& call) override {
    const api::Function& function = call.function;
    const Origin origin{&function, ++calls_[counted_as_[function.id]]};
    if (callbacks::watch(call) && names_event_first(function)) retain_event(call.arguments[0]);
    state_.sent.before(call);
    const Lifetimes lifetimes(state_, call);
    if (function.does(Effect::enqueues)) {
      enqueue(state_, call, origin);
    } else if (function.does(Effect::records)) {
      record(state_, call);
    } else {
      proceed_on_host(call, origin);
    }
    if (call.status() == CL_SUCCESS) lifetimes.apply();
  }

 private:
  void proceed_on_host(api::Call& call, const Origin& origin) {
    const api::Function& function = call.function;
    if (common::asks_for_reference_count(call)) release_workshops(call);
    if (function.does(Effect::opens_gate)) return open_gate(call);
    const Clock awaited = awaited_by(call);
    proceed_and_follow(state_, call, origin);
    const bool has_failed = call.status() != CL_SUCCESS;
    // A wait that tells of a failed command has waited all the same.
    if (!has_failed || call.status() == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
      const bool is_query = function.does(Effect::queries);
      if (call.blocks() || (is_query && names_event_first(function) && has_shown_completion(call))) {
        const std::lock_guard lock(state_.mutex);
        awaited.complete();
      }
    }
    state_.sent.after(call, nullptr, {});
  }

  // Before the call, since other threads go on enqueuing.
  Clock awaited_by(const api::Call& call) {
    Clock clock;
    if (!common::tells_of_completion(call)) return clock;
    const std::lock_guard lock(state_.mutex);
    const auto events = names_event_first(call.function) ? call.words_in(0) : words_of(call, Part::wait_list);
    for (const api::Word handle : events) {
      if (const auto event = state_.order.events.find(handle)) clock.add(event->timing->clock);
    }
    if (const auto queue = state_.order.queue(call.argument(Part::queue))) clock.add(queue->all);
    return clock;
  }

  // It counts as open from before the call, in which callbacks may run. Some drivers never end a command that
  // waits for a failed user event, so that stays closed.
  void open_gate(api::Call& call) {
    std::unique_lock lock(state_.mutex);
    const auto event = state_.order.events.find(call.arguments[0]);
    const bool opens =
        event && event->timing->stamp.lane->is_gate && call.argument(Part::status) == CL_COMPLETE;
    const auto suspicions = opens ? state_.conflicts.open(event->timing->stamp) : std::vector<Suspicion>();
    const bool fails = static_cast<cl_int>(call.argument(Part::status)) < 0;
    state_.has_failed_gate |= fails;
    lock.unlock();
    if (fails) give_up_held_launches(state_);
    call.proceed();
    resume_held_launches(state_);
    state_.judge(suspicions);
  }

  // What memcheck keeps would show in the count of a context or a device.
  void release_workshops(const api::Call& query) {
    const Type type = query.function.parameters[0].type;
    if (type != Type::context && type != Type::device) return;
    std::unique_lock lock(state_.mutex);
    const auto released = state_.take_workshops();
    lock.unlock();
    for (const auto& workshop : released) {
      if (workshop.use_count() == 1) workshop->settle();
    }
  }

  void retain_event(api::Word handle) {
    const std::lock_guard lock(state_.mutex);
    if (const auto event = state_.order.events.find(handle)) ++event->references;
  }

  void before_callback(const api::Call& callback) {
    state_.sent.before_callback(callback);
    if (!names_event_first(callback.function) || callback.argument(Part::status) != CL_COMPLETE) return;
    const std::lock_guard lock(state_.mutex);
    state_.order.complete(callback.arguments[0]);
  }

  void after_callback(const api::Call& callback) {
    if (!names_event_first(callback.function)) return;
    const std::lock_guard lock(state_.mutex);
    if (const auto event = state_.order.events.find(callback.arguments[0]))
      state_.order.events.release(event);
  }

  State state_;
  std::vector<size_t> counted_as_;  // The first row of each function's name.
  std::vector<std::atomic<uint64_t>> calls_;
};

}  // namespace
}  // namespace ocltst::memcheck

OCLTST_WRAPPER("memcheck", ocltst::memcheck::Memcheck);
