// clSetEventCallback, in "Event Objects".
#include <deque>

#include "commands.hpp"
#include "spy.hpp"

namespace events {
namespace {

struct Stage {
  const char* label;
  cl_int status;
};

const Stage kStages[] = {{"submitted", CL_SUBMITTED}, {"running", CL_RUNNING}, {"complete", CL_COMPLETE}};

class StageTest : public EventTest {
 protected:
  Axis<Stage> stage{this, "status", kStages};

  // From OpenCL 2.2 on it is the status that was asked for. Before, it is the command's, which may be later.
  void expect_callback_status(cl_int status) {
    set_severity(ocltst::Severity::kMinor);
    if (has_version(2, 2)) {
      expect_equal(status, stage->status, "the callback's status");
    } else {
      expect(status >= CL_COMPLETE && status <= stage->status,
             fmt::format("the callback's status {} is {} or a later one", status, stage->label));
    }
  }
};

class CallbackAtStatus : public StageTest {
  Axis<CommandKind> kind{this, "command", commands_named({"kernel", "read", "marker"})};
  Axis<bool> late{this, "registered", {{"before", false}, {"after", true}}};

  void run() override {
    if (stage->status != CL_COMPLETE) require_version(1, 2);
    Command& command = Command::prepare(*this, *kind, queue());
    cl::UserEvent gate = user_event();
    const cl::Event& event = command.enqueue({gate});
    Spy spy(*this);

    if (!*late) spy.watch(event(), stage->status);
    expect_held_back(event);
    if (stage->status != CL_SUBMITTED) expect_equal(spy.count(), 0, "calls while the command is held back");
    gate.setStatus(CL_COMPLETE);
    event.wait();
    if (*late) spy.watch(event(), stage->status);

    const Spy::Call call = spy.expect_one_call();
    expect_equal(call.object, event(), "the callback's event");
    expect_callback_status(call.status);
  }
};
OCLTST_TEST(CallbackAtStatus, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.11.1: an event's callback is called once, when its command reaches or "
                "has passed the status, and is given the event and that status.");

class CallbackOfCommand : public EventTest {
  Axis<CommandKind> kind{this, "command", all_commands()};

  void run() override {
    Command& command = Command::prepare(*this, *kind, queue());
    Spy spy(*this, [&] {
      if (kind->to != CommandKind::kHost) return;
      expect_equal(command.host, command.data, "the data inside the callback");
    });

    spy.watch(command.enqueue()());
    queue().flush();

    expect_equal(spy.expect_one_call(15s).status, CL_COMPLETE, "the callback's status");
    command.expect_done();
  }
};
OCLTST_TEST(CallbackOfCommand, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.11.1: a flushed command of any type calls its CL_COMPLETE callback "
                "once, and has done its work by then.");

// The texts before OpenCL 2.2 speak only of the status of a command, and leave open whether an event that has
// none ever runs.
class CallbackOfUserEvent : public StageTest {
  Axis<bool> late{this, "registered", {{"before", false}, {"after", true}}};

  void run() override {
    if (stage->status != CL_COMPLETE) require_version(1, 2);
    if (stage->status == CL_RUNNING) require_version(2, 2);
    cl::UserEvent event = user_event();
    Spy spy(*this);

    if (!*late) spy.watch(event(), stage->status);
    if (stage->status != CL_SUBMITTED) expect_equal(spy.count(), 0, "calls before the event is set");
    event.setStatus(CL_COMPLETE);
    if (*late) spy.watch(event(), stage->status);

    const Spy::Call call = spy.expect_one_call(2s);
    expect_equal(call.object, event(), "the callback's event");
    expect_callback_status(call.status);
  }
};
OCLTST_TEST(CallbackOfUserEvent, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: a callback is called once when its event reaches or has passed "
                "the status, and is given that status. A user event starts as CL_SUBMITTED and passes "
                "CL_RUNNING when it is set.");

class ManyCallbacks : public EventTest {
  Axis<bool> released{this, "event", {{"kept", false}, {"released", true}}};

  void run() override {
    Command& copy = Command::prepare(*this, command_named("copy"), queue());
    cl::UserEvent gate = user_event();
    copy.enqueue({gate});
    std::deque<Spy> spies;
    while (spies.size() < 40) spies.emplace_back(*this).watch(copy.event());

    if (*released) copy.event = cl::Event();
    gate.setStatus(CL_COMPLETE);
    queue().finish();

    for (Spy& spy : spies) expect_equal(spy.expect_one_call().status, CL_COMPLETE, "a callback's status");
  }
};
OCLTST_TEST(ManyCallbacks, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11.1: every callback that is registered on an event is called, with "
                "its own data, even if the program has released the event.");

}  // namespace
}  // namespace events
