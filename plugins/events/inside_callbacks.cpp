// clSetEventCallback: a callback may make any call that neither blocks nor creates a context or a queue.
#include "commands.hpp"
#include "spy.hpp"

namespace events {
namespace {

// Drivers call back from three places, with different locks held.
class InsideCallback : public EventTest {
 protected:
  enum class Caller { kCommand, kUserEvent, kRegistration };
  Axis<Caller> caller{this,
                      "caller",
                      {{"command", Caller::kCommand},
                       {"user_event", Caller::kUserEvent},
                       {"already_complete", Caller::kRegistration}}};

  // Runs `body` in a callback of `event`, whose only reference is that member, and waits for it to return.
  void call_back(std::function<void()> body) {
    cl::UserEvent gate = *caller == Caller::kCommand ? user_event() : cl::UserEvent(context());
    cl_event gate_handle = gate();
    if (*caller == Caller::kCommand) {
      Command& copy = Command::prepare(*this, command_named("copy"), queue());
      copy.enqueue({gate});
      event = std::move(copy.event);
    } else {
      event = std::move(gate);
    }
    cl_event watched = event();
    Spy spy(*this, std::move(body));

    if (*caller != Caller::kRegistration) spy.watch(watched);
    OCLTST_CHECK(clSetUserEventStatus(gate_handle, CL_COMPLETE));
    if (*caller == Caller::kRegistration) spy.watch(watched);
    if (*caller == Caller::kCommand) queue().flush();

    expect_equal(spy.expect_one_call().status, CL_COMPLETE, "the callback's status");
  }

  cl::Event event;
};

class CallbackQueriesEvent : public InsideCallback {
  void run() override {
    call_back([&] {
      const cl::Event retained = event;
      expect_equal(status_of(retained), CL_COMPLETE, "the status");
      expect_equal(retained.getInfo<CL_EVENT_CONTEXT>()(), context()(), "the context");
    });
  }
};
OCLTST_TEST(CallbackQueriesEvent, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: an event's callback may make any call that neither blocks nor "
                "creates a context or a queue, so it may retain and query its event.");

// The call that made the driver call back may still be using the event.
class CallbackReleasesEvent : public InsideCallback {
  void run() override {
    Command& later = Command::prepare(*this, command_named("read"), queue());

    call_back([&] { OCLTST_CHECK(clReleaseEvent(std::exchange(event(), nullptr))); });

    later.enqueue().wait();
    later.expect_done();
  }
};
OCLTST_TEST(CallbackReleasesEvent, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: an event's callback may make any call that neither blocks nor "
                "creates a context or a queue, so it may release its event's last reference.");

class CallbackSetsUserEvent : public InsideCallback {
  void run() override {
    cl::UserEvent next = user_event();
    Spy spy(*this);
    spy.watch(next());

    call_back([&] { next.setStatus(CL_COMPLETE); });

    expect_equal(spy.expect_one_call().status, CL_COMPLETE, "the second callback's status");
  }
};
OCLTST_TEST(CallbackSetsUserEvent, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: an event's callback may make any call that neither blocks nor "
                "creates a context or a queue, so it may set a user event.");

class CallbackRegistersAnother : public InsideCallback {
  void run() override {
    Spy second(*this);

    call_back([&] { second.watch(event()); });

    expect_equal(second.expect_one_call().status, CL_COMPLETE, "the second callback's status");
  }
};
OCLTST_TEST(CallbackRegistersAnother, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: an event's callback may make any call that neither blocks nor "
                "creates a context or a queue, so it may register another callback.");

// The way that the specification recommends in place of a blocking call.
class CallbackEnqueues : public InsideCallback {
  Axis<bool> same_queue{this, "queue", {{"same_queue", true}, {"other_queue", false}}};

  void run() override {
    Command& next = Command::prepare(*this, command_named("read"), *same_queue ? queue() : make_queue());
    Spy rest(*this);

    call_back([&] {
      rest.watch(next.enqueue({event})());
      next.queue.flush();
    });

    rest.expect_one_call();
    next.expect_done();
  }
};
OCLTST_TEST(CallbackEnqueues, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: an event's callback may enqueue a command that does not block, "
                "register a callback for it and flush the queue.");

class CallbackLaunchesKernel : public InsideCallback {
  void run() override {
    const cl::Program built = program("events.cl");
    const auto data = random_values<cl_uint>(64);
    const auto to = poisoned_buffer<cl_uint>(data.size());
    queue();
    Buffer<cl_uint> from;

    call_back([&] {
      from = buffer_from(data);
      launch(kernel(built, "copy"), 8, from, to, cl_uint{64});
      queue().flush();
    });

    expect_equal(read(to), data);
  }
};
OCLTST_TEST(CallbackLaunchesKernel, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.11.1: an event's callback may make any call that neither blocks nor "
                "creates a context or a queue, so it may make a buffer and a kernel and enqueue it.");

// The usual way to free what an asynchronous command has used.
class CallbackReleasesBuffer : public EventTest {
  void run() override {
    Command& read = Command::prepare(*this, command_named("read"), queue());
    Spy destroyed(*this);
    OCLTST_CHECK(clSetMemObjectDestructorCallback(read.source(), Spy::on<cl_mem>, destroyed.user_data()));
    Spy done(*this, [&] { OCLTST_CHECK(clReleaseMemObject(std::exchange(read.source(), nullptr))); });

    done.watch(read.enqueue()());
    queue().finish();

    done.expect_one_call();
    read.expect_done();
    read.event = cl::Event();
    destroyed.expect_one_call();
  }
};
OCLTST_TEST(CallbackReleasesBuffer, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: an event's callback may make any call that neither blocks nor "
                "creates a context or a queue, so it may release its command's buffer.");

class CallbackReadsTimes : public EventTest {
  void run() override {
    Command& copy = Command::prepare(*this, command_named("copy"), make_queue(CL_QUEUE_PROFILING_ENABLE));
    cl::UserEvent gate = user_event();
    cl_ulong end = 0;
    Spy spy(*this, [&] { end = copy.event.getProfilingInfo<CL_PROFILING_COMMAND_END>(); });

    spy.watch(copy.enqueue({gate})());
    gate.setStatus(CL_COMPLETE);
    copy.event.wait();

    spy.expect_one_call();
    copy.expect_done();
    expect_equal(end, copy.event.getProfilingInfo<CL_PROFILING_COMMAND_END>(),
                 "the end, as the callback saw it");
  }
};
OCLTST_TEST(CallbackReadsTimes, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.15: a command's profiling times are there as soon as it is complete, "
                "and so in its CL_COMPLETE callback.",
            .severity = ocltst::Severity::kMinor);

}  // namespace
}  // namespace events
