// When children start, when parents end, and the events that say so.
#include <algorithm>

#include <ocltst/hostapi/answers.hpp>

#include "enqueue_test.hpp"

namespace ocltst::deviceenqueue {
namespace {

// As in parent.h.
constexpr cl_uint kLong = 500'000;

cl_uint after_rounds(cl_uint value, cl_uint rounds) {
  for (; rounds > 0; --rounds) value = (value ^ value >> 7) * 0x9e3779b1U + 1;
  return value;
}

class Flags : public EnqueueTest {
  Axis<std::string> flag{this, "flag", {"no_wait", "wait_work_group", "wait_kernel"}};

  void run() override {
    constexpr cl_uint kGroups = 6;
    const cl::Kernel parent = parent_kernel("ordering.cl", *flag);
    const cl_uint group = std::min<size_t>(largest_group(parent), 8);
    const cl_uint items = kGroups * group;
    Words expected(2 * items);
    for (cl_uint i = 0; i < items; ++i) expected[i] = after_rounds(i, i % group == group - 1 ? kLong : 0);
    for (cl_uint i = 0; i < items; ++i)
      expected[items + i] = *flag == "no_wait" ? i : expected[*flag == "wait_kernel" ? items - 1 - i : i];
    expect_equal(run_parent(parent, {.global = items, .local = group}, expected.size()), expected,
                 "the parent's words, and then the children's");
  }
};
OCLTST_TEST(Flags, .timeout = kMayHang,
            .rule =
                "OpenCL C, section 6.15.19.4: a child sees all that its parent's work-group wrote with "
                "CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, and all that its parent wrote with "
                "CLK_ENQUEUE_FLAGS_WAIT_KERNEL. With no wait it still runs.");

// Each work-item of each generation enqueues `width` children, and counts itself late.
class Descendants : public EnqueueTest {
  Axis<std::array<cl_uint, 2>> tree{this, "tree", {{"wide", {40, 2}}, {"bushy", {3, 4}}, {"deep", {1, 16}}}};

  void run() override {
    const auto [width, depth] = *tree;
    const auto counts = buffer_from(Words(depth));
    Words expected{1};
    while (expected.size() < depth) expected.push_back(expected.back() * width);
    run_parent(parent_kernel("ordering.cl", "family"), {.global = 1}, 1, counts, width, depth);
    expect_equal(read(counts), expected, "the kernels of each generation");
  }
};
OCLTST_TEST(
    Descendants, .timeout = kMayHang,
    .rule =
        "OpenCL C, section 6.15.19.5: the host sees a kernel complete only when all its descendants are.");

// In each kernel a late block gives a word, and the last block must wait to copy it, through the events that
// the label names.
class Events : public EnqueueTest {
  Axis<std::string> through{
      this,
      "through",
      {"kernel_event", "chain", "first_of_list", "last_of_list", "marker", "marker_of_marker",
       "user_event_set_by_parent", "user_event_set_by_child", "marker_of_user_event", "event_of_grandparent",
       "retained_event", "event_in_block"}};

  void run() override {
    const cl_uint seed = rng().next();
    expect_all(run_parent(parent_kernel("events.cl", *through), {.global = 1}, 2, seed),
               after_rounds(seed, kLong), "the late word and its copy");
  }
};
OCLTST_TEST(Events, .timeout = kMayHang,
            .rule =
                "OpenCL C, sections 6.15.19.1 and 6.15.19.8: an enqueued block does not start before the "
                "events of its wait list are complete, be they of kernels, markers or users.");

class EventAcrossQueues : public EnqueueTest {
  void run() override {
    require(hostapi::device_answer<cl_uint>(*this, CL_DEVICE_MAX_ON_DEVICE_QUEUES) > 1,
            "the device has only one queue");
    const cl_uint seed = rng().next();
    expect_all(run_parent(parent_kernel("events.cl", "two_queues"), {.global = 1}, 2, seed,
                          device_queue(*this, {CL_QUEUE_PROPERTIES, kOnDevice})),
               after_rounds(seed, kLong), "the late word and its copy");
  }
};
OCLTST_TEST(EventAcrossQueues, .timeout = kMayHang,
            .rule = "OpenCL C, section 6.15.19.1: an event orders the commands of two device queues.");

class ValidEvents : public EnqueueTest {
  Axis<bool> is_null{this, "events", {{"made", false}, {"null", true}}};

  void run() override {
    expect_all(run_parent(parent_kernel("events.cl", *is_null ? "null_event" : "validity"), {.global = 1},
                          *is_null ? 1 : 3),
               !*is_null, "is_valid_event");
  }
};
OCLTST_TEST(ValidEvents, .timeout = kMayHang,
            .rule =
                "OpenCL C, section 6.15.19.8: is_valid_event is true of the events of users, kernels and "
                "markers, and false of CLK_NULL_EVENT.");

class MostEvents : public EnqueueTest {
  void run() override {
    constexpr cl_uint kMostTried = 1024;
    const cl_uint count =
        std::min(hostapi::device_answer<cl_uint>(*this, CL_DEVICE_MAX_ON_DEVICE_EVENTS), kMostTried);
    for (const char* what : {"valid events", "valid events in the second launch"})
      expect_all(run_parent(parent_kernel("events.cl", "many_events"), {.global = 1}, 1, count), count, what);
  }
};
OCLTST_TEST(MostEvents, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 4.2: a device queue may have CL_DEVICE_MAX_ON_DEVICE_EVENTS events in "
                "use, and as many again once those are released.");

// Its parent then ends with an error, though the text names only children that "encounter an error, or are
// abnormally terminated".
class FailedUserEvent : public EnqueueTest {
  void run() override {
    use_own_context();
    default_queue();
    const auto failure = buffer_from(std::vector<cl_int>{0, 0});
    const auto out = poisoned_buffer<cl_uint>(2);
    const cl::Event event = launch(parent_kernel("events.cl", "failed_user_event"),
                                   {.global = 1, .queue = make_queue()}, failure, out);
    expect_error(clWaitForEvents(1, &event()), {CL_SUCCESS, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST},
                 "clWaitForEvents");
    if (event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() == CL_COMPLETE)
      warn("the parent of a child that was terminated is CL_COMPLETE");
    Words got;
    require(error_of([&] { got = read(out); }) == CL_SUCCESS,
            "the context is unusable after a failure, as it may be");
    expect_equal(got, Words{1, poisoned<cl_uint>(1)[0]}, "the words of the parent and of its child");
  }
};
OCLTST_TEST(FailedUserEvent, .timeout = kMayHang,
            .rule =
                "OpenCL C, section 6.15.19.8: a block that waits for a user event does not run if that is "
                "set to a negative status.");

// No processor takes a round of the late loop in under a quarter of a nanosecond.
class ProfilingTest : public EnqueueTest {
 protected:
  void expect_long_enough(cl_ulong time, std::string_view what, Where where = Where::current()) {
    set_severity(Severity::kMinor);
    expect(time + device().getInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>() >= kLong / 4,
           fmt::format("{} is {} ns, too short for {} dependent rounds", what, time, kLong), where);
  }
};

class ChildProfiling : public ProfilingTest {
  Axis<bool> in_grandchild{this, "work", {{"in_child", false}, {"in_grandchild", true}}};

  void run() override {
    const auto times = poisoned_buffer<cl_ulong>(2);
    const Words out = run_parent(parent_kernel("events.cl", "profiled"),
                                 {.global = 1, .queue = make_queue(CL_QUEUE_PROFILING_ENABLE)}, 1,
                                 cl_uint{*in_grandchild}, times);
    expect_all(out, after_rounds(1, kLong), "the late word");
    const auto got = read(times);
    const cl_ulong of_parent = parent_event.getProfilingInfo<CL_PROFILING_COMMAND_COMPLETE>() -
                               parent_event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong slack = 2 * device().getInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>() + of_parent / 20;
    expect(got[0] <= got[1] && got[1] <= of_parent + slack,
           fmt::format(
               "the child's times until its end and its completion, and the parent's until its completion, "
               "should be in order, and are {}, {} and {} ns",
               got[0], got[1], of_parent));
    expect_long_enough(got[*in_grandchild],
                       *in_grandchild ? "the time until completion" : "the time until the end");
  }
};
OCLTST_TEST(ChildProfiling, .timeout = kMayHang,
            .rule =
                "OpenCL C, section 6.15.19.8: capture_event_profiling_info gives the nanoseconds from a "
                "child's start to its end, and to the end of its own children.");

class ParentProfiling : public ProfilingTest {
  void run() override {
    const Words out =
        run_parent(parent_kernel("events.cl", "kernel_event"),
                   {.global = 1, .queue = make_queue(CL_QUEUE_PROFILING_ENABLE)}, 2, cl_uint{1});
    expect_all(out, after_rounds(1, kLong), "the late word and its copy");
    const std::array times{parent_event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                           parent_event.getProfilingInfo<CL_PROFILING_COMMAND_END>(),
                           parent_event.getProfilingInfo<CL_PROFILING_COMMAND_COMPLETE>()};
    expect(std::ranges::is_sorted(times),
           fmt::format("START, END and COMPLETE should be in order, and are {}, {} and {}", times[0],
                       times[1], times[2]));
    expect_long_enough(times[2] - times[0], "the time from START to COMPLETE");
  }
};
OCLTST_TEST(ParentProfiling, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.15: CL_PROFILING_COMMAND_COMPLETE is the time at which a kernel and "
                "all its children have finished.");

}  // namespace
}  // namespace ocltst::deviceenqueue
