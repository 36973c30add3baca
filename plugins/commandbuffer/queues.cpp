// Other queues than the one that a command buffer was made for, and several at once.
#include <ocltst/hostapi/answers.hpp>

#include "command_buffer_test.hpp"

namespace ocltst::commandbuffer {
namespace {

constexpr QueueKind kQueueKinds[] = {kOrders[0], kOrders[1], {"profiling", CL_QUEUE_PROFILING_ENABLE}};

// From version 0.9.7 the two queues may differ in their properties.
class OtherQueue : public CommandBufferTest {
  Axis<QueueKind> own{this, "own", kQueueKinds};
  Axis<QueueKind> other{this, "other", kQueueKinds};

  void run() override {
    if (own->properties != other->properties) api.require(kBase, 7);
    Recording recording = begin(api.make_queue(own->properties));
    const cl::CommandQueue& substitute = api.make_queue(other->properties);
    const Command& first = late_kernel(memory(Space::kBuffer), memory(Space::kBuffer));
    const SyncPoint point = record(recording, first);
    const bool needs_point = own->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    record(recording, transfer(*first.to, memory(Space::kBuffer)),
           std::vector<SyncPoint>(needs_point, point));
    finalize(recording);

    expect_run(enqueue(recording, {}, {substitute()}), substitute, "on the substitute");
    expect_run(enqueue(recording), *recording.queue, "on its own queue");
  }

  void expect_run(const cl::Event& event, const cl::CommandQueue& on, std::string_view place) {
    on.finish();
    expect_equal(event.getInfo<CL_EVENT_COMMAND_QUEUE>()(), on(), fmt::format("the event's queue {}", place));
    expect_memory(fmt::format("after the run {}", place));
    const bool is_profiled = on.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE;
    expect_error(error_of([&] { event.getProfilingInfo<CL_PROFILING_COMMAND_END>(); }),
                 is_profiled ? CL_SUCCESS : CL_PROFILING_INFO_NOT_AVAILABLE,
                 fmt::format("clGetEventProfilingInfo {}", place));
  }
};
OCLTST_TEST(OtherQueue, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17.4: a substitute queue runs a command buffer in place of its own, "
                "for that run only. The commands keep the order that they were recorded with.");

class SeveralQueues : public CommandBufferTest {
  Axis<bool> substitutes{this, "substitutes", {false, true}};

  void run() override {
    api.require(kMultiDevice);
    api.require(kSeveralQueues);
    const std::vector queues{home()(), api.make_queue()()};
    Recording recording{api.make(queues), &home()};
    hostapi::expect_answer(*this, "CL_COMMAND_BUFFER_QUEUES_KHR",
                           std::bind_front(api.info.address(), recording.handle, kQueues), queues);
    Memory* from = &memory(Space::kBuffer);
    std::vector<SyncPoint> after;
    for (size_t i = 0; i < 4; ++i) {
      const Command& link = late_kernel(*from, memory(Space::kBuffer));
      after = {record(recording, link, after, queues[i % 2])};
      from = link.to;
    }
    finalize(recording);

    const cl::Event event =
        *substitutes ? enqueue(recording, {}, {api.make_queue()(), api.make_queue()()}) : enqueue(recording);
    event.wait();
    expect_memory("after the run");
    set_severity(Severity::kMinor);
    expect_equal(event.getInfo<CL_EVENT_COMMAND_QUEUE>()(), nullptr, "CL_EVENT_COMMAND_QUEUE");
  }
};
OCLTST_TEST(
    SeveralQueues, .timeout = kMayHang,
    .rule =
        "OpenCL API, sections 5.17.1 and 5.11.1: sync points order commands across the queues of a command "
        "buffer. Its event completes when all commands have, and its CL_EVENT_COMMAND_QUEUE is NULL.");

class Remap : public CommandBufferTest {
  Axis<Kind> kind{this, "command", kinds()};
  Axis<bool> finalized{this, "finalized", {true, false}};
  Axis<bool> automatic{this, "automatic", {false}};
  Block more{this, kind.with({kind_named("copy")}), automatic.with({true})};

  void run() override {
    api.require(kMultiDevice);
    require(api.platform_capabilities() & (*automatic ? kRemapsAutomatically : kRemaps),
            "the platform cannot remap in this way");
    const Command& first = command(*kind).narrow();
    Recording original = begin(home());
    record(original, first);
    if (*finalized) finalize(original);

    Recording copy = original;
    copy.queue = &api.make_queue();
    copy.handle = api.own(check_created(
        [&](cl_int* code) {
          return api.remap(original.handle, *automatic, 1, &(*copy.queue)(), 0, nullptr, nullptr, code);
        },
        api.remap.name()));
    hostapi::expect_answer<cl_uint>(*this, "the copy's CL_COMMAND_BUFFER_STATE_KHR",
                                    std::bind_front(api.info.address(), copy.handle, kState),
                                    {*finalized ? kExecutableState : kRecordingState});
    if (!*finalized) {
      record(copy, command(kind_named("fill")));
      finalize(copy);
      finalize(original);
    }
    play(original);
    expect_memory("after the original");
    api.release_now(original.handle);
    rewrite(*first.to);
    play(copy);
    expect_memory("after the copy");
  }
};
OCLTST_TEST(Remap, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17.6: a remapped command buffer is an independent copy on the new "
                "queues, with the commands and the state of the original.");

}  // namespace
}  // namespace ocltst::commandbuffer
