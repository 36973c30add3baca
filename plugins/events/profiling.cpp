// "Profiling Operations on Memory Objects and Kernels"
#include <algorithm>
#include <numeric>

#include "commands.hpp"

namespace events {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

class ProfilingTest : public EventTest {
 protected:
  struct Times {
    cl_ulong queued, submit, start, end;
  };

  void open() override {
    profiled = make_queue(CL_QUEUE_PROFILING_ENABLE);
    expect(profiled.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE,
           "the queue reports profiling on");
  }

  Times ordered_times(const cl::Event& event) {
    const Times t{event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>(),
                  event.getProfilingInfo<CL_PROFILING_COMMAND_SUBMIT>(),
                  event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                  event.getProfilingInfo<CL_PROFILING_COMMAND_END>()};
    expect(t.queued <= t.submit && t.submit <= t.start && t.start <= t.end,
           fmt::format("queued {} <= submit {} <= start {} <= end {}", t.queued, t.submit, t.start, t.end));
    return t;
  }

  Milliseconds resolution() {
    return std::chrono::nanoseconds(device().getInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>());
  }

  static Milliseconds between(cl_ulong first, cl_ulong last) {
    return std::chrono::nanoseconds(last - first);
  }

  cl::CommandQueue profiled;
};

// Ties and any epoch are legal, but suspect.
class ProfileKernel : public ProfilingTest {
  void run() override {
    constexpr cl_float kAmount = 1567.4F;
    std::vector<cl_float> values(1000);
    std::iota(values.begin(), values.end(), 0.0F);
    const auto buffer = buffer_from(values);

    const cl::Event added =
        launch(kernel("events.cl", "add"), {.global = 1000, .queue = profiled}, buffer, kAmount);
    added.wait();

    for (cl_float& value : values) value += kAmount;
    const bool to_nearest = device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_ROUND_TO_NEAREST;
    expect_near(read(buffer), values, {.ulps = to_nearest ? 0.0 : 1.0});
    set_severity(ocltst::Severity::kMinor);
    const Times t = ordered_times(added);
    const auto shown =
        fmt::format("queued {}, submit {}, start {}, end {}", t.queued, t.submit, t.start, t.end);
    log(shown);
    if (t.queued == 0) warn("a time is 0: " + shown);
    if (t.queued == t.submit || t.submit == t.start || t.start == t.end) warn("two times tie: " + shown);
  }
};
OCLTST_TEST(ProfileKernel, .rule =
                               "OpenCL API, section 5.15: a kernel on a profiling queue runs as on any "
                               "other, and its times QUEUED, SUBMIT, START and END are in that order.");

class ProfileCommand : public ProfilingTest {
  Axis<CommandKind> kind{this, "command", all_commands()};

  void run() override {
    Command& command = Command::prepare(*this, *kind, profiled);
    command.enqueue().wait();

    command.expect_done();
    const Times times = ordered_times(command.event);
    if (!has_version(2, 0)) return;
    cl_ulong complete = 0;
    command.event.getProfilingInfo(CL_PROFILING_COMMAND_COMPLETE, &complete);
    expect(complete >= times.end, fmt::format("end {} <= complete {}", times.end, complete));
  }
};
OCLTST_TEST(ProfileCommand, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.15: every command of a profiling queue has the times QUEUED, SUBMIT, "
                "START, END and COMPLETE, in that order.",
            .severity = ocltst::Severity::kMinor);

// The host's clock brackets the kernel, so the device can never report more. It reports less when the host is
// busy, so the kernel grows until no delay explains the difference.
class ProfileLongKernel : public ProfilingTest {
  static constexpr uint64_t kLeastWork = 64;

  static cl_uint spun(cl_uint rounds) {
    cl_uint state = 1;
    while (rounds-- > 0) {
      state ^= state << 13;
      state ^= state >> 17;
      state ^= state << 5;
    }
    return state;
  }

  void run() override {
    const cl::Kernel spin = kernel("events.cl", "spin");
    const size_t group = std::min<size_t>(32, largest_group(spin));
    std::string outcome;
    int long_runs = 0;
    // Loops stay short, because some devices cut long ones off.
    for (uint64_t work = kLeastWork; work <= uint64_t{1} << 40; work *= 2) {
      const cl_uint rounds = std::min<uint64_t>(work, 1 << 14);
      const auto out = poisoned_buffer<cl_uint>(1);
      const auto before = Clock::now();
      const cl::Event done =
          launch(spin, {.global = work / rounds * group, .local = group, .queue = profiled}, out, rounds);
      const Milliseconds in_call = Clock::now() - before;
      done.wait();
      const Milliseconds on_host = Clock::now() - before;

      set_severity(ocltst::Severity::kDefault);
      expect_all(read(out), spun(rounds), "the kernel's result");
      set_severity(ocltst::Severity::kMinor);
      const Times times = ordered_times(done);
      const Milliseconds on_device = between(times.start, times.end);
      outcome = fmt::format("the kernel took {:.3f} ms by the host's clock and {:.6f} ms by its event",
                            on_host.count(), on_device.count());
      if (on_device > on_host * 1.05 + resolution() + 1ms) fail(outcome);
      // The first launch may be long only because the driver compiles in it.
      if (on_host < 50ms || work == kLeastWork) continue;
      // The call that enqueues may run the kernel, or do other work, as under memcheck.
      if (on_device >= std::max((on_host - in_call) * 0.8, on_host / 8) - resolution()) return log(outcome);
      long_runs = on_host < 250ms ? 0 : long_runs + 1;
      if (long_runs == 4) break;
    }
    fail(outcome);
  }
};
OCLTST_TEST(ProfileLongKernel, .rule =
                                   "OpenCL API, section 5.15: profiling times are in nanoseconds, so a "
                                   "kernel's END less its START is the time that it ran.");

class ProfileWaiting : public ProfilingTest {
  Axis<CommandKind> kind{this, "command", commands_named({"kernel", "copy"})};

  void run() override {
    require_version(1, 1);
    Command& command = Command::prepare(*this, *kind, profiled);
    cl::UserEvent gate = user_event();
    command.enqueue({gate});
    std::this_thread::sleep_for(50ms);
    gate.setStatus(CL_COMPLETE);
    command.event.wait();

    command.expect_done();
    const Times times = ordered_times(command.event);
    const Milliseconds waited = between(times.queued, times.start);
    expect(waited >= 45ms - resolution(),
           fmt::format("held back for 50 ms, it started {:.6f} ms after it was queued", waited.count()));
  }
};
OCLTST_TEST(ProfileWaiting, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.15: CL_PROFILING_COMMAND_QUEUED is the time of the enqueue, so a "
                "command that is held back starts that much later.",
            .severity = ocltst::Severity::kMinor);

class ProfileSequence : public ProfilingTest {
  Axis<bool> two_queues{this, "queues", {{"one_queue", false}, {"two_queues", true}}};

  void run() override {
    const cl::CommandQueue other = *two_queues ? make_queue(CL_QUEUE_PROFILING_ENABLE) : profiled;
    Command& first = Command::prepare(*this, command_named("kernel"), profiled);
    Command& second = Command::prepare(*this, command_named("copy"), other);
    first.enqueue();
    profiled.flush();
    second.enqueue(*two_queues ? Events{first.event} : Events{}).wait();

    first.expect_done();
    second.expect_done();
    const cl_ulong end = ordered_times(first.event).end;
    const cl_ulong start = ordered_times(second.event).start;
    expect(end <= start, fmt::format("the first's end {} <= the second's start {}", end, start));
  }
};
OCLTST_TEST(ProfileSequence, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.15: one counter times all the commands of a device, so a command that "
                "follows another starts no earlier than that one's end.",
            .severity = ocltst::Severity::kMinor);

class ProfileAgainstDeviceTimer : public ProfilingTest {
  cl_ulong device_time() {
    cl_ulong on_device = 0;
    cl_ulong on_host = 0;
    OCLTST_CHECK(clGetDeviceAndHostTimer(device()(), &on_device, &on_host));
    return on_device;
  }

  void run() override {
    require_version(2, 1);
    require(platform().getInfo<CL_PLATFORM_HOST_TIMER_RESOLUTION>() != 0, "the platform has no host timer");
    Command& copy = Command::prepare(*this, command_named("copy"), profiled);
    const cl_ulong before = device_time();
    std::this_thread::sleep_for(resolution() + 1ms);
    copy.enqueue().wait();
    std::this_thread::sleep_for(resolution() + 1ms);
    const cl_ulong after = device_time();

    const Times t = ordered_times(copy.event);
    expect(before <= t.queued && t.end <= after,
           fmt::format("the timer before {} <= queued {}, end {} <= the timer after {}", before, t.queued,
                       t.end, after));
  }
};
OCLTST_TEST(ProfileAgainstDeviceTimer,
            .rule =
                "OpenCL API, section 4.2: clGetDeviceAndHostTimer reads the counter that times the device's "
                "commands.",
            .severity = ocltst::Severity::kMinor);

class ProfileNotAvailable : public ProfilingTest {
  enum class Reason { kPlainQueue, kUnfinished, kUserEvent };
  Axis<Reason> reason{this,
                      "reason",
                      {{"plain_queue", Reason::kPlainQueue},
                       {"unfinished", Reason::kUnfinished},
                       {"user_event", Reason::kUserEvent}}};

  void run() override {
    require_version(1, 1);
    Command& copy =
        Command::prepare(*this, command_named("copy"), *reason == Reason::kPlainQueue ? queue() : profiled);
    cl::UserEvent gate = user_event();
    copy.enqueue({gate});
    if (*reason != Reason::kUnfinished) {
      gate.setStatus(CL_COMPLETE);
      copy.event.wait();
    }

    set_cause(fmt::format("times of {}", reason.label()));
    set_invalid_use();
    cl_event asked = *reason == Reason::kUserEvent ? gate() : copy.event();
    for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END; ++name) {
      cl_ulong time = 0;
      expect_error(
          clGetEventProfilingInfo(asked, name, sizeof(time), &time, nullptr), CL_PROFILING_INFO_NOT_AVAILABLE,
          fmt::format("clGetEventProfilingInfo with event = <{}>, param_name = {:#x}", reason.label(), name));
    }
  }
};
OCLTST_TEST(ProfileNotAvailable, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.15: clGetEventProfilingInfo returns CL_PROFILING_INFO_NOT_AVAILABLE "
                "for a user event, a command that is not complete, and one of a queue without profiling.");

}  // namespace
}  // namespace events
