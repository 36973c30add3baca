// 5.11, "Event Objects", 5.12, "Markers, Barriers and Waiting for Events", and "Profiling Operations".
#include "conditions.hpp"

namespace ocltst::errors {

constexpr Conditions kEvent{
    {"null_event", "an event is not valid", {CL_INVALID_EVENT}, WITH(a.event = nullptr)}};
constexpr Action kUnsetEvent = WITH(a.event = t.user_event()());

ENTRY_POINT(clCreateUserEvent, (a.context, &a.code), .since = 11, .shared = {kContext});

ENTRY_POINT(clSetUserEventStatus, (a.event, static_cast<cl_int>(a.choice)), .since = 11,
            .prepare = kUnsetEvent, .after_success = kUnsetEvent, .shared = {kEvent},
            .own = {{"status_running",
                     "the status is neither CL_COMPLETE nor negative",
                     {CL_INVALID_VALUE},
                     WITH(a.choice = CL_RUNNING)},
                    {"already_set",
                     "the status has already been set",
                     {CL_INVALID_OPERATION},
                     WITH(a.event = t.complete_event())},
                    {"event_of_command",
                     "the event is not a user event",
                     {CL_INVALID_EVENT},
                     WITH(a.event = t.finished_command(0))}});

constexpr Action kOneEvent = WITH(a.waits.set(t.complete_event()));
constexpr Conditions kEventList{
    {"count_zero", "the list is NULL or its length is 0", {CL_INVALID_VALUE}, WITH(a.waits.count = 0)},
    {"null_list", "the list is NULL or its length is 0", {CL_INVALID_VALUE}, WITH(a.waits.items = nullptr)}};

static void two_contexts(Arguments& a, Objects& t) {
  a.waits.items = t.hold(std::array{a.waits.item, t.foreign_event()}).data();
  a.waits.count = 2;
}

ENTRY_POINT(
    clWaitForEvents, (a.waits.count, a.waits.items), .prepare = kOneEvent, .shared = {kEventList},
    .own = {{"null_event", "an event is not valid", {CL_INVALID_EVENT}, WITH(a.waits.item = nullptr)},
            {"two_contexts", "the events are of different contexts", {CL_INVALID_CONTEXT}, two_contexts}});

ENTRY_POINT(clGetEventInfo, (a.event, QUERY),
            .prepare = WITH(a.event = t.finished_command(0); a.choice = CL_EVENT_COMMAND_TYPE),
            .shared = {kEvent, kQuery});

ENTRY_POINT(clSetEventCallback, (a.event, static_cast<cl_int>(a.choice), a.callback, nullptr), .since = 11,
            .prepare = WITH(a.event = t.finished_command(0); a.callback.is_given = true),
            .shared = {kEvent, kCallback},
            .own = {{"status_queued",
                     "the status is not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE",
                     {CL_INVALID_VALUE},
                     WITH(a.choice = CL_QUEUED)},
                    {"status_negative",
                     "the status is not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE",
                     {CL_INVALID_VALUE},
                     WITH(a.choice = CL_UINT_MAX)}});

REFERENCES(Event, a.event, kEvent, a.event = t.complete_event());

ENTRY_POINT(clEnqueueMarkerWithWaitList, (a.queue, WAITS), .since = 12, .shared = {COMMAND});
ENTRY_POINT(clEnqueueBarrierWithWaitList, (a.queue, WAITS), .since = 12, .shared = {COMMAND});

ENTRY_POINT(clEnqueueMarker, (a.queue, a.waits.items), .prepare = WITH(a.waits.set(nullptr)),
            .after_success = WITH(t.own(std::exchange(a.waits.item, nullptr))), .shared = {kQueue},
            .own = {{"nowhere_for_the_event", "event is NULL", {CL_INVALID_VALUE}, WITH(a.waits.clear())}});

ENTRY_POINT(clEnqueueWaitForEvents, (a.queue, a.waits.count, a.waits.items), .prepare = kOneEvent,
            .shared = {kQueue, kEventList, kForeignEvent},
            .own = {{"null_event",
                     "an event is not valid",
                     {CL_INVALID_EVENT, CL_INVALID_EVENT_WAIT_LIST},
                     WITH(a.waits.item = nullptr)}});

ENTRY_POINT(clEnqueueBarrier, (a.queue), .shared = {kQueue});

static void pending_command(Arguments& a, Objects& t) {
  t.require_version(1, 1);
  const cl::UserEvent gate = t.user_event();
  // Held, since any release is undefined while the command waits.
  const cl::CommandQueue& queue = t.hold(t.make_queue(CL_QUEUE_PROFILING_ENABLE));
  t.OCLTST_CHECK(clEnqueueCopyBuffer(queue(), t.buffer(), t.buffer(), 0, 0, a.size, 1, &gate(), &a.event));
  t.trial.named(t.own(a.event), "the event of a command that still waits");
}

ENTRY_POINT(
    clGetEventProfilingInfo, (a.event, QUERY),
    .prepare = WITH(a.event = t.finished_command(CL_QUEUE_PROFILING_ENABLE);
                    a.choice = CL_PROFILING_COMMAND_END),
    .shared = {kEvent, kQuery},
    .own = {
        {"profiling_off",
         "the command's queue has no CL_QUEUE_PROFILING_ENABLE",
         {CL_PROFILING_INFO_NOT_AVAILABLE},
         WITH(a.event = t.finished_command(0))},
        {"user_event",
         "the event is a user event",
         {CL_PROFILING_INFO_NOT_AVAILABLE},
         WITH(a.event = t.complete_event())},
        {"not_complete", "the command is not complete", {CL_PROFILING_INFO_NOT_AVAILABLE}, pending_command}});

}  // namespace ocltst::errors
