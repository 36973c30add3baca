// "Enqueuing a Command-Buffer": a command buffer is one command of its queue, and has one event.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "command_buffer_test.hpp"

namespace ocltst::commandbuffer {
namespace {

using namespace std::chrono_literals;

enum class Link { kSameQueue, kEvent, kEventOfOtherQueue, kBarrier };

class AmongCommands : public CommandBufferTest {
  Axis<Link> link{this,
                  "by",
                  {{"in_order", Link::kSameQueue},
                   {"events", Link::kEvent},
                   {"events_of_other_queue", Link::kEventOfOtherQueue},
                   {"barriers", Link::kBarrier}}};
  Axis<bool> late_inside{this, "late", {{"late_before", false}, {"late_inside", true}}};

  void run() override {
    const bool in_order = *link == Link::kSameQueue || *link == Link::kEventOfOtherQueue;
    const bool by_events = *link == Link::kEvent || *link == Link::kEventOfOtherQueue;
    const cl::CommandQueue& own = in_order ? home() : api.make_queue(kOrders[1].properties);
    const cl::CommandQueue& other = *link == Link::kEventOfOtherQueue ? api.make_queue() : own;
    const Command& before = add(memory(Space::kBuffer), !*late_inside);
    const Command& inside = add(*before.to, *late_inside);
    const Command& after = add(*inside.to, false);
    Recording recording = begin(own);
    record(recording, inside);
    record(recording, command(kind_named("fill")));
    finalize(recording);

    const cl::Event first = launch_directly(before, other);
    other.flush();
    if (*link == Link::kBarrier) own.enqueueBarrierWithWaitList();
    const cl::Event second = enqueue(recording, std::vector<cl_event>(by_events, first()));
    own.flush();
    if (*link == Link::kBarrier) own.enqueueBarrierWithWaitList();
    launch_directly(after, other, std::vector<cl::Event>(by_events, second)).wait();
    expect_memory("after the last kernel");
  }

  Command& add(Memory& from, bool is_late) {
    Memory& to = memory(Space::kBuffer);
    return is_late ? late_kernel(from, to) : command(kind_named("kernel"), &from, to);
  }
};
OCLTST_TEST(AmongCommands, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17.4: a command buffer is one command of its queue. It waits for what "
                "is ordered before it, and what is ordered after it waits for all its commands.");

class WaitList : public CommandBufferTest {
  Axis<int> commands{this, "commands", {0, 1, 3}};
  Axis<QueueKind> order{this, "queue", kOrders};

  void run() override {
    Recording recording = begin(api.make_queue(order->properties));
    for (int i = 0; i < *commands; ++i) record(recording, command(kind_named("copy")));
    finalize(recording);
    cl::UserEvent gates[] = {user_event(), user_event()};

    const cl::Event event = enqueue(recording, {gates[0](), gates[1]()});
    recording.queue->flush();
    for (cl::UserEvent& gate : gates) {
      std::this_thread::sleep_for(5ms);
      const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
      expect_between(status, CL_SUBMITTED, CL_QUEUED,
                     "the status of a command buffer that should still be waiting");
      gate.setStatus(CL_COMPLETE);
    }
    event.wait();
    expect_equal(event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE,
                 "the status after the wait");
    expect_memory("after the run");
  }
};
OCLTST_TEST(WaitList, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17.4: a command buffer, even an empty one, does not start before "
                "every event of its wait list is complete.");

class EventInfo : public CommandBufferTest {
  void run() override {
    const cl::Event event = enqueue(recorded({&command(kind_named("copy"))}));
    expect_constant("command_type", event.getInfo<CL_EVENT_COMMAND_TYPE>(), kCommandBufferCommand);
    expect_equal(event.getInfo<CL_EVENT_COMMAND_QUEUE>()(), home()(), "CL_EVENT_COMMAND_QUEUE");
    expect_equal(event.getInfo<CL_EVENT_CONTEXT>()(), context()(), "CL_EVENT_CONTEXT");
  }
};
OCLTST_TEST(EventInfo,
            .rule =
                "OpenCL API, section 5.11.1: the event of a command buffer has the type "
                "CL_COMMAND_COMMAND_BUFFER_KHR, and the queue and the context that it ran in.",
            .severity = Severity::kMinor);

class Callback : public CommandBufferTest {
  static constexpr cl_int kNotCalled = 99;

  void run() override {
    auto& status = *hold(std::make_shared<std::atomic<cl_int>>(kNotCalled));
    cl::Event event = enqueue(recorded({&late_kernel(memory(Space::kBuffer), memory(Space::kBuffer))}));
    event.setCallback(
        CL_COMPLETE, [](cl_event, cl_int given, void* to) { *static_cast<std::atomic<cl_int>*>(to) = given; },
        &status);
    home().flush();
    step("waiting for the callback");
    while (status == kNotCalled) std::this_thread::sleep_for(100us);
    expect_equal(status.load(), CL_COMPLETE, "the callback's status");
    expect_memory("after the callback");
  }
};
OCLTST_TEST(Callback, .timeout = kMayHang,
            .rule =
                "OpenCL API, sections 5.16 and 5.11.1: a flush is enough for an enqueued command buffer to "
                "run, and its work is done when its CL_COMPLETE callback comes.");

class ProfilingOrder : public CommandBufferTest {
  void run() override {
    const cl::CommandQueue& on = api.make_queue(CL_QUEUE_PROFILING_ENABLE);
    const Command& around = command(kind_named("kernel"));
    Recording recording = begin(on);
    record(recording, late_kernel(*around.from, *around.to));
    record(recording, command(kind_named("fill")));
    finalize(recording);

    const cl::Event before = launch_directly(around, on);
    const cl::Event event = enqueue(recording);
    const cl::Event after = launch_directly(around, on);
    on.finish();
    expect_memory("after the run");

    set_severity(Severity::kMinor);
    const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    expect_order("QUEUED, SUBMIT, START and END",
                 {event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>(),
                  event.getProfilingInfo<CL_PROFILING_COMMAND_SUBMIT>(), start, end});
    expect_order("the END before it, its START and END, and the START after it",
                 {before.getProfilingInfo<CL_PROFILING_COMMAND_END>(), start, end,
                  after.getProfilingInfo<CL_PROFILING_COMMAND_START>()});
  }

  void expect_order(std::string_view what, const std::array<cl_ulong, 4>& t, Where where = Where::current()) {
    expect(std::ranges::is_sorted(t),
           fmt::format("{} should be in order, and are {}, {}, {} and {}", what, t[0], t[1], t[2], t[3]),
           where);
  }
};
OCLTST_TEST(ProfilingOrder,
            .rule =
                "OpenCL API, section 5.15: a command buffer's times QUEUED, SUBMIT, START and END are in "
                "that order, and in an in-order queue it runs between the commands around it.");

// No processor takes a round of the late kernel's loop in under a quarter of a nanosecond.
class ProfilingSpan : public CommandBufferTest {
  void run() override {
    const Command& late = late_kernel(memory(Space::kBuffer), memory(Space::kBuffer));
    Recording recording = begin(api.make_queue(CL_QUEUE_PROFILING_ENABLE));
    record(recording, late);
    finalize(recording);

    set_severity(Severity::kMinor);
    for (int turn = 0; turn < 3; ++turn) {
      const cl::Event event = enqueue(recording);
      recording.queue->finish();
      const cl_ulong span = event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                            event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
      expect(span + device().getInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>() >= late.rounds / 4,
             fmt::format("START to END, which is {} ns, has room for a kernel of {} dependent rounds", span,
                         late.rounds));
    }
    set_severity(Severity::kDefault);
    expect_memory("after the runs");
  }
};
OCLTST_TEST(ProfilingSpan,
            .rule =
                "OpenCL API, sections 5.15 and 5.17.4: the event of an enqueued command buffer stands for "
                "the whole run, so its START and END span the execution of the recorded commands.");

class EnqueueSimultaneously : public CommandBufferTest {
  Axis<QueueKind> order{this, "queue", kOrders};
  Axis<int> queue_count{this, "queues", {1, 2}};

  void run() override {
    api.require(kSimultaneousUse);
    const cl::CommandQueue* const queues[] = {&api.make_queue(order->properties),
                                              &api.make_queue(order->properties)};
    Recording recording = begin(*queues[0], {kFlags, kSimultaneous, 0});
    record(recording, command(kind_named("kernel")));
    finalize(recording);

    cl::UserEvent gate = user_event();
    for (int turn = 0; turn < 4; ++turn) enqueue(recording, {gate()}, {(*queues[turn % *queue_count])()});
    gate.setStatus(CL_COMPLETE);
    for (const cl::CommandQueue* each : queues) each->finish();
    expect_memory("after four runs");
  }
};
OCLTST_TEST(EnqueueSimultaneously, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17: with CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, a command buffer may "
                "be enqueued while earlier runs are unfinished, and each one runs.");

class EnqueueWhilePending : public CommandBufferTest {
  void run() override {
    const Command& only = command(kind_named("kernel"));
    const Recording recording = recorded({&only});
    const bool must_accept = api.has(kBase, 8);
    cl::UserEvent gate = user_event();
    enqueue(recording, {gate()});

    const cl_int code = api.enqueue(0, nullptr, recording.handle, 0, nullptr, nullptr);
    gate.setStatus(CL_COMPLETE);
    expect_error(code, {CL_SUCCESS, must_accept ? CL_SUCCESS : CL_INVALID_OPERATION}, api.enqueue.name());
    if (code == CL_SUCCESS) only.apply();
    home().finish();
    expect_memory("after the runs");
  }
};
OCLTST_TEST(
    EnqueueWhilePending, .timeout = kMayHang,
    .rule =
        "OpenCL API, section 5.17: a run of a command buffer that is ordered after an unfinished one needs "
        "no flag, and both run. Before version 0.9.8 it may be refused with CL_INVALID_OPERATION.");

}  // namespace
}  // namespace ocltst::commandbuffer
