// User events, in "Creating, Waiting for, and Releasing Event Objects".
#include <atomic>

#include "commands.hpp"

namespace events {
namespace {

class UserEventStatus : public EventTest {
  Axis<cl_int> status{this, "status", {{"complete", CL_COMPLETE}, {"minus_one", -1}, {"failed", kFailure}}};

  void run() override {
    if (*status < 0) use_own_context();
    cl::UserEvent event = user_event();
    expect_equal(status_of(event), CL_SUBMITTED, "the first status");
    expect_constant("command_type", event.getInfo<CL_EVENT_COMMAND_TYPE>(), CL_COMMAND_USER,
                    "the command type");
    expect_equal(event.getInfo<CL_EVENT_COMMAND_QUEUE>()(), nullptr, "the queue");
    expect_equal(event.getInfo<CL_EVENT_CONTEXT>()(), context()(), "the context");

    event.setStatus(*status);

    expect_equal(status_of(event), *status, "the status that was set");
    expect_error(clWaitForEvents(1, &event()),
                 *status < 0 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS, "clWaitForEvents");
    expect_error(clSetUserEventStatus(event(), CL_COMPLETE), CL_INVALID_OPERATION, "setting it again");
    expect_equal(status_of(event), *status, "the status after the second try");
  }
};
OCLTST_TEST(UserEventStatus, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: a user event starts as CL_SUBMITTED, has no queue, and keeps "
                "the one status that it is given; a second try returns CL_INVALID_OPERATION. If the status "
                "is negative, clWaitForEvents returns CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.");

class UserEventWakesThread : public EventTest {
  enum class Call { kWaitForIt, kWaitForCommand, kFinish, kRead };
  Axis<Call> blocked{this,
                     "call",
                     {{"wait_for_it", Call::kWaitForIt},
                      {"wait_for_command", Call::kWaitForCommand},
                      {"finish", Call::kFinish},
                      {"blocking_read", Call::kRead}}};

  void run() override {
    Command& copy = Command::prepare(*this, command_named("copy"), queue());
    cl::UserEvent gate = user_event();
    copy.enqueue({gate});
    std::atomic<bool> is_set = false;
    std::jthread setter([&] {
      std::this_thread::sleep_for(30ms);
      is_set = true;
      // A second try, so that a driver's error does not leave the other thread blocked.
      if (!OCLTST_CHECK(clSetUserEventStatus(gate(), CL_COMPLETE))) clSetUserEventStatus(gate(), CL_COMPLETE);
    });

    if (*blocked == Call::kWaitForIt) gate.wait();
    if (*blocked == Call::kWaitForCommand) copy.event.wait();
    if (*blocked == Call::kFinish) queue().finish();
    if (*blocked == Call::kRead) {
      OCLTST_CHECK(clEnqueueReadBuffer(queue()(), copy.target(), CL_TRUE, 0, 1, copy.host.data(), 0, nullptr,
                                       nullptr));
    }

    expect(is_set, "the call blocked until the event was set");
    setter.join();
    copy.event.wait();
    copy.expect_done();
  }
};
OCLTST_TEST(UserEventWakesThread, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: a blocking call that depends on a user event returns when "
                "another thread sets that event, and not before.");

class UserEventAlreadyComplete : public EventTest {
  void run() override {
    Command& copy = Command::prepare(*this, command_named("copy"), queue());
    {
      cl::UserEvent gate(context());
      gate.setStatus(CL_COMPLETE);
      copy.enqueue({gate});
    }
    copy.event.wait();
    copy.expect_done();
  }
};
OCLTST_TEST(UserEventAlreadyComplete, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: a user event that is already complete holds no command back, "
                "and may be released as soon as the command is enqueued.");

class UserEventsInReverse : public EventTest {
  void run() override {
    Command& first = Command::prepare(*this, command_named("copy"), queue());
    Command& second = Command::prepare(*this, command_named("read"), queue());
    cl::UserEvent first_gate = user_event();
    cl::UserEvent second_gate = user_event();
    first.enqueue({first_gate});
    second.enqueue({second_gate});

    second_gate.setStatus(CL_COMPLETE);
    expect_held_back(second.event, "the second command");
    first_gate.setStatus(CL_COMPLETE);
    second.event.wait();

    first.expect_done();
    second.expect_done();
  }
};
OCLTST_TEST(UserEventsInReverse, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.14: an in-order queue runs its commands in the order of their "
                "enqueues, whichever of their wait lists completes first.");

}  // namespace
}  // namespace events
