// What an event says of itself.
#include "commands.hpp"

namespace events {
namespace {

struct CallWithNull {
  const char* label;
  cl_int (*call)(cl_event null);
};

const CallWithNull kCallsWithNull[] = {
    {"wait", [](cl_event null) { return clWaitForEvents(1, &null); }},
    {"retain", clRetainEvent},
    {"release", clReleaseEvent},
    {"info",
     [](cl_event null) {
       cl_int status = 0;
       return clGetEventInfo(null, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status, nullptr);
     }},
    {"profiling_info",
     [](cl_event null) {
       cl_ulong time = 0;
       return clGetEventProfilingInfo(null, CL_PROFILING_COMMAND_END, sizeof(time), &time, nullptr);
     }},
    {"set_status", [](cl_event null) { return clSetUserEventStatus(null, CL_COMPLETE); }},
    {"set_callback",
     [](cl_event null) {
       return clSetEventCallback(null, CL_COMPLETE, [](cl_event, cl_int, void*) {}, nullptr);
     }},
};

class NullEvent : public EventTest {
  Axis<CallWithNull> function{this, "function", kCallsWithNull};

  void run() override {
    const std::string call = fmt::format("{} with event = NULL", function->label);
    step(call);
    set_invalid_use();
    expect_error(function->call(nullptr), CL_INVALID_EVENT, call);
  }
};
OCLTST_TEST(NullEvent, .rule =
                           "OpenCL API, sections 5.11.1 and 5.15: a function that takes an event returns "
                           "CL_INVALID_EVENT for NULL.");

// The loader looks only at the first entry, so these reach the driver.
class NullEventInList : public EventTest {
  Axis<bool> of_command{this, "list", {{"wait", false}, {"command", true}}};

  void run() override {
    Command& read = Command::prepare(*this, command_named("read"), queue());
    cl::UserEvent done = user_event();
    done.setStatus(CL_COMPLETE);
    const cl_event list[] = {done(), nullptr};
    const std::string call = fmt::format(
        "{} = {{<a complete user event>, NULL}}",
        *of_command ? "clEnqueueReadBuffer with event_wait_list" : "clWaitForEvents with event_list");
    step(call);
    set_invalid_use();

    if (*of_command) {
      expect_error(read.try_to_enqueue({done, cl::Event()}), CL_INVALID_EVENT_WAIT_LIST, call);
    } else {
      expect_error(clWaitForEvents(2, list), CL_INVALID_EVENT, call);
    }
  }
};
OCLTST_TEST(NullEventInList, .timeout = kMayHang,
            .rule =
                "OpenCL API, sections 5.11.1 and 5.2.2: for a NULL in its list of events, clWaitForEvents "
                "returns CL_INVALID_EVENT, and a command returns CL_INVALID_EVENT_WAIT_LIST.");

class EventInfo : public EventTest {
  Axis<CommandKind> kind{this, "command", all_commands()};

  template <class T>
  T query(const cl::Event& event, cl_event_info name) {
    T value = ocltst::poisoned<T>(1)[0];
    size_t size = 0;
    OCLTST_CHECK(clGetEventInfo(event(), name, sizeof(T), &value, &size));
    expect_equal(size, sizeof(T), fmt::format("the size of the answer to query {:#x}", name));
    return value;
  }

  void run() override {
    Command& command = Command::prepare(*this, *kind, queue());
    const cl::Event& event = command.enqueue();
    event.wait();

    command.expect_done();
    expect_equal(query<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS), CL_COMPLETE, "the status");
    expect_equal(query<cl_command_queue>(event, CL_EVENT_COMMAND_QUEUE), queue()(), "the queue");
    expect_equal(query<cl_context>(event, CL_EVENT_CONTEXT), context()(), "the context");
    expect(query<cl_uint>(event, CL_EVENT_REFERENCE_COUNT) >= 1, "the reference count is at least 1");
    set_cause(fmt::format("command type of {}", kind->label));
    expect_constant("command_type", query<cl_command_type>(event, CL_EVENT_COMMAND_TYPE), kind->type,
                    "the command type");
  }
};
OCLTST_TEST(EventInfo, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.11.1: clGetEventInfo gives an event's status, queue, context and "
                "reference count, and the command type of the call that made it.",
            .severity = ocltst::Severity::kMinor);

class PollStatus : public EventTest {
  Axis<CommandKind> kind{this, "command", commands_named({"kernel", "read", "marker"})};

  void run() override {
    Command& command = Command::prepare(*this, *kind, queue());
    const cl::Event& event = command.enqueue();
    queue().flush();

    for (cl_int last = CL_QUEUED; last > CL_COMPLETE; std::this_thread::sleep_for(100us)) {
      const cl_int status = status_of(event);
      if (status > last) fail(fmt::format("the status went from {} back to {}", last, status));
      last = status;
    }

    event.wait();  // The query is no synchronization point.
    command.expect_done();
  }
};
OCLTST_TEST(PollStatus, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, sections 5.16 and 3.2: a flushed command completes with no further call to wait "
                "for it, and its status only goes forward.");

class EventOutlivesQueue : public EventTest {
  void run() override {
    const auto& data = hold(random_bytes(256));
    const auto buffer = poisoned_buffer(data.size());
    cl::Event written;
    {
      const cl::CommandQueue brief(OCLTST_CREATE(clCreateCommandQueue, context()(), device()(), 0));
      brief.enqueueWriteBuffer(buffer, CL_FALSE, 0, data.size(), data.data(), nullptr, &written);
    }
    written.wait();

    expect_equal(status_of(written), CL_COMPLETE, "the status");
    expect_constant("command_type", written.getInfo<CL_EVENT_COMMAND_TYPE>(), CL_COMMAND_WRITE_BUFFER,
                    "the command type");
    expect_equal(read(buffer), data);
  }
};
OCLTST_TEST(EventOutlivesQueue, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.1: clReleaseCommandQueue flushes the queue. Its commands still run, "
                "and their events stay valid until they are released.");

}  // namespace
}  // namespace events
