// What the tests of events share.
#pragma once

#include <chrono>
#include <thread>

#include <ocltst/sdk/test.hpp>

namespace events {

using namespace std::chrono_literals;
using Events = std::vector<cl::Event>;

// Seconds for a test that a wrong driver may deadlock, without and with a kernel to build.
inline constexpr int kMayHang = 5;
inline constexpr int kMayHangAfterBuild = 20;

// What a failed user event is set to.
inline constexpr cl_int kFailure = -1234;

inline cl_int status_of(const cl::Event& event) { return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(); }

// While a command waits for a user event, releasing anything but an event is undefined. So these tests keep
// their objects in members or with hold(), and do not copy a queue's handle as launch() does.
class EventTest : public ocltst::Test {
 public:
  void open() override { require_version(1, 1); }

  // Leaves a wrong driver the time to start a command that has to wait.
  void expect_held_back(const cl::Event& event, std::string_view what = "the command",
                        ocltst::Where where = ocltst::Where::current()) {
    std::this_thread::sleep_for(10ms);
    const cl_int status = status_of(event);
    expect(status == CL_QUEUED || status == CL_SUBMITTED,
           fmt::format("{} should still be waiting, and has the status {}", what, status), where);
  }
};

}  // namespace events
