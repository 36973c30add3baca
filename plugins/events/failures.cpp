// Events that fail, in "Event Objects". Afterwards a driver may refuse any use of the context, so each test
// has its own, and makes all that it needs beforehand.
#include "commands.hpp"
#include "spy.hpp"

namespace events {
namespace {

class FailureTest : public EventTest {
 protected:
  void open() override {
    EventTest::open();
    use_own_context();
  }

  // It must not run. Its status should say so, but by now the answer to any query is the driver's choice.
  void expect_terminated(Command& command) {
    const cl_int waited = clWaitForEvents(1, &command.event());
    command.expect_not_done();
    cl_int status = CL_QUEUED;
    const cl_int asked =
        clGetEventInfo(command.event(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status, nullptr);
    if (asked != CL_SUCCESS) return warn("the query of its status returned " + ocltst::error_name(asked));
    if (status >= 0) return warn(fmt::format("a command that was terminated has the status {}", status));
    expect_error(waited, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "clWaitForEvents");
  }
};

class FailureTerminates : public FailureTest {
  Axis<CommandKind> kind{this, "command",
                         commands_named({"kernel", "native_kernel", "read", "write", "copy", "fill",
                                         "write_image", "svm_copy"})};

  void run() override {
    Command& command = Command::prepare(*this, *kind, queue());
    cl::UserEvent gate = user_event();
    command.enqueue({gate});

    gate.setStatus(kFailure);

    expect_terminated(command);
    expect_equal(status_of(gate), kFailure, "the user event's status");
  }
};
OCLTST_TEST(FailureTerminates, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.11.1: a user event that is set to a negative status terminates the "
                "commands that wait on it, so they do not run.");

class FailureSpreads : public FailureTest {
  Axis<bool> two_queues{this, "queues", {{"one_queue", false}, {"two_queues", true}}};

  void run() override {
    Command& first = Command::prepare(*this, command_named("copy"), queue());
    Command& second = Command::prepare(*this, command_named("read"), *two_queues ? make_queue() : queue());
    cl::UserEvent gate = user_event();
    first.enqueue({gate});
    if (*two_queues) queue().flush();
    second.enqueue({first.event});

    gate.setStatus(kFailure);

    expect_terminated(second);
    expect_equal(status_of(gate), kFailure, "the user event's status");
  }
};
OCLTST_TEST(FailureSpreads, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: a command starts only if all the events that it waits on "
                "completed successfully, so it does not run after a terminated command.");

constexpr const char* kAlreadyFailedRule =
    "OpenCL API, section 5.11.1: a command starts only if all the events that it waits on completed "
    "successfully. One that waits on an event that has already failed is refused or ends without running.";

template <bool kMore>
class AlreadyFailed : public FailureTest {
  Axis<CommandKind> kind{this, "command",
                         kMore
                             ? commands_named({"kernel", "write", "copy", "fill", "write_image", "svm_copy"})
                             : commands_named({"read"})};

  void run() override {
    Command& command = Command::prepare(*this, *kind, queue());
    cl::UserEvent gate = user_event();
    gate.setStatus(kFailure);

    if (command.try_to_enqueue({gate}) == CL_SUCCESS) clWaitForEvents(1, &command.event());

    command.expect_not_done();
    expect_equal(status_of(gate), kFailure, "the user event's status");
  }
};
const ocltst::Register<AlreadyFailed<false>> already_failed("AlreadyFailed", {.timeout = kMayHang,
                                                                              .rule = kAlreadyFailedRule});
// Slow only on a driver that hangs.
const ocltst::Register<AlreadyFailed<true>> already_failed_more(
    "AlreadyFailedMore", {.tags = {"slow"}, .timeout = kMayHangAfterBuild, .rule = kAlreadyFailedRule});

// An error is listed for that, but the call ends after a command was terminated, when what any call returns
// is the driver's choice.
class FailureEndsBlockingCall : public FailureTest {
  void run() override {
    const auto& buffer = hold(buffer_from(random_bytes(256)));
    auto& target = hold(ocltst::poisoned(256));
    cl_command_queue blocked = queue()();
    cl::UserEvent gate = user_event();
    const std::jthread setter([&] {
      std::this_thread::sleep_for(300ms);
      // A second try, so that a driver's error does not leave the other thread blocked.
      if (!OCLTST_CHECK(clSetUserEventStatus(gate(), kFailure))) clSetUserEventStatus(gate(), kFailure);
    });

    const cl_int code =
        clEnqueueReadBuffer(blocked, buffer(), CL_TRUE, 0, target.size(), target.data(), 1, &gate(), nullptr);

    expect_all(target, ocltst::kPoison, "the target of a read that must not run");
    expect_equal(status_of(gate), kFailure, "the user event's status");
    if (code != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
      warn("a blocking read that was terminated returned " + ocltst::error_name(code));
    }
  }
};
OCLTST_TEST(FailureEndsBlockingCall, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.2.2: a blocking read returns, without reading, when an event of its "
                "wait list fails.");

class FailureCallsBack : public FailureTest {
  Axis<bool> of_command{this, "event", {{"user_event", false}, {"command", true}}};
  Axis<bool> late{this, "registered", {{"before", false}, {"after", true}}};

  void run() override {
    Command& copy = Command::prepare(*this, command_named("copy"), queue());
    // Not the fixture's, which would keep the event from being destroyed.
    cl::UserEvent gate = *of_command ? user_event() : cl::UserEvent(context());
    cl_event watched = *of_command ? copy.enqueue({gate})() : gate();
    Spy spy(*this);

    if (!*late) spy.watch(watched);
    // If the call returns an error and yet sets the status, the callback is judged first.
    const cl_int set = clSetUserEventStatus(gate(), kFailure);
    if (status_of(gate) >= 0) check(set, "clSetUserEventStatus");
    clWaitForEvents(1, &watched);
    if (*late) {
      require(clSetEventCallback(watched, CL_COMPLETE, Spy::on_event, spy.user_data()) == CL_SUCCESS,
              "the driver takes no callback after a failed event");
    }
    gate = cl::UserEvent();
    copy.event = cl::Event();

    const Spy::Call call = spy.expect_one_call(2s);
    expect_between(call.status, INT32_MIN, -1, "the callback's status");
    expect_equal(call.object, watched, "the callback's event");
    check(set, "clSetUserEventStatus");
  }
};
OCLTST_TEST(FailureCallsBack, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: a CL_COMPLETE callback is also called for an event that fails, "
                "with a negative status, and before the event is destroyed.");

class FailureSparesOtherContext : public FailureTest {
  void run() override {
    Command& copy = Command::prepare(*this, command_named("copy"), queue());
    const cl::Context other(device());
    cl::UserEvent failing(other);
    failing.setStatus(kFailure);

    copy.enqueue().wait();

    copy.expect_done();
  }
};
OCLTST_TEST(
    FailureSparesOtherContext, .timeout = kMayHang,
    .rule = "OpenCL API, section 5.11.1: a failed event may make its own context unusable, but no other.");

}  // namespace
}  // namespace events
