// Wait lists, markers, barriers and the order of queues.
#include <algorithm>

#include "commands.hpp"

namespace events {
namespace {

constexpr cl_command_queue_properties kOutOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

class WaitList : public EventTest {
  Axis<CommandKind> kind{this, "command", all_commands()};

  void run() override {
    Command& command = Command::prepare(*this, *kind, queue());
    cl::UserEvent gate = user_event();
    command.enqueue({gate});
    expect_held_back(command.event);

    gate.setStatus(CL_COMPLETE);
    command.event.wait();
    command.expect_done();
  }
};
OCLTST_TEST(WaitList, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.11: a command does not run until the events of its wait list are "
                "complete, and then it does.");

class LongWaitList : public EventTest {
  Axis<size_t> length{this, "length", {2, 17, 1000}};
  Axis<double> place{this, "unset", {{"first", 0}, {"middle", 0.5}, {"last", 1}}};

  void run() override {
    Command& copy = Command::prepare(*this, command_named("copy"), queue());
    std::vector<cl::UserEvent> gates(*length);
    for (cl::UserEvent& gate : gates) gate = user_event();
    copy.enqueue({gates.begin(), gates.end()});
    std::ranges::fill(copy.wait_list, nullptr);

    std::swap(gates.back(), gates[static_cast<size_t>(*place * (*length - 1))]);
    for (size_t i = 0; i + 1 < *length; ++i) gates[i].setStatus(CL_COMPLETE);
    expect_held_back(copy.event);

    gates.back().setStatus(CL_COMPLETE);
    copy.event.wait();
    copy.expect_done();
  }
};
OCLTST_TEST(LongWaitList, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11: a command waits for every event of its wait list, wherever it "
                "stands. The list's memory may be reused once the call returns.");

class SharedEvent : public EventTest {
  Axis<size_t> times_listed{this, "listed", {{"once", 1}, {"twice", 2}}};

  void run() override {
    std::vector<Command*> copies(4);
    for (Command*& copy : copies) copy = &Command::prepare(*this, command_named("copy"), make_queue());
    cl::UserEvent gate = user_event();
    const Events shared(*times_listed, copies[0]->enqueue({gate}));
    copies[0]->queue.flush();
    expect_held_back(copies[1]->enqueue(shared));
    expect_held_back(copies[2]->enqueue(shared));

    gate.setStatus(CL_COMPLETE);
    cl::WaitForEvents({copies[1]->event, copies[2]->event});
    copies[3]->enqueue(shared).wait();
    for (Command* copy : copies) copy->expect_done();
  }
};
OCLTST_TEST(SharedEvent, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.11: one event may hold back commands of several queues, stand twice "
                "in a list, and be waited on again when it is complete.");

class FlushWhileWaiting : public EventTest {
  void run() override {
    Command& copy = Command::prepare(*this, command_named("copy"), queue());
    cl::UserEvent gate = user_event();
    copy.enqueue({gate});
    queue().flush();
    expect_held_back(copy.event);

    gate.setStatus(CL_COMPLETE);
    queue().finish();
    copy.expect_done();
  }
};
OCLTST_TEST(FlushWhileWaiting, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.16: clFlush only issues the commands, so it returns while one of them "
                "still waits for an event.");

struct SyncPoint {
  const char* label;
  int since;
  bool takes_list;
  bool blocks_later_commands;
  // The forms of OpenCL 1.1 that block give no event.
  cl_int (*enqueue)(cl_command_queue, cl_uint, const cl_event*, cl_event*);
};

const SyncPoint kSyncPoints[] = {
    {"marker", 12, false, false, clEnqueueMarkerWithWaitList},
    {"marker_with_list", 12, true, false, clEnqueueMarkerWithWaitList},
    {"barrier", 12, false, true, clEnqueueBarrierWithWaitList},
    {"barrier_with_list", 12, true, true, clEnqueueBarrierWithWaitList},
    {"old_marker", 11, false, false,
     [](auto queue, auto, auto, auto event) { return clEnqueueMarker(queue, event); }},
    {"old_barrier", 11, false, true, [](auto queue, auto, auto, auto) { return clEnqueueBarrier(queue); }},
    {"old_wait", 11, true, true,
     [](auto queue, auto count, auto list, auto) { return clEnqueueWaitForEvents(queue, count, list); }},
};

class MarkerAndBarrier : public EventTest {
  Axis<SyncPoint> point{this, "point", kSyncPoints};
  Axis<cl_command_queue_properties> order{this, "queue", {{"in_order", 0}, {"out_of_order", kOutOfOrder}}};

  void run() override {
    require_version(point->since / 10, point->since % 10);
    set_cause(point->label);
    const cl::CommandQueue& tested = hold(make_queue(*order));
    const CommandKind& copy = command_named("copy");
    Command& held = Command::prepare(*this, copy, tested);
    Command& unrelated = Command::prepare(*this, copy, tested);
    Command& later = Command::prepare(*this, copy, tested);
    cl::UserEvent gate = user_event();
    held.enqueue({gate});
    unrelated.enqueue();
    cl::Event reached;
    check(
        point->enqueue(tested(), point->takes_list, point->takes_list ? &held.event() : nullptr, &reached()),
        "the call that enqueues it");
    later.enqueue();
    tested.flush();

    if (reached()) expect_held_back(reached, point->label);
    if (point->blocks_later_commands) expect_held_back(later.event, "the command after it");
    gate.setStatus(CL_COMPLETE);
    (reached() ? reached : later.event).wait();
    held.expect_done();
    if (!point->takes_list) unrelated.expect_done();
    tested.finish();
    later.expect_done();
  }
};
OCLTST_TEST(
    MarkerAndBarrier, .timeout = kMayHang,
    .rule =
        "OpenCL API, section 5.12: a marker, barrier or wait completes after the events of its list, or with "
        "no list after all earlier commands. A barrier and a wait also hold back later commands.");

struct ChainOrder {
  enum Link { kNone, kEvent, kBarrier, kMarker };

  const char* label;
  size_t queues;
  cl_command_queue_properties properties;
  Link link;
};

const ChainOrder kChainOrders[] = {
    {"in_order", 1, 0, ChainOrder::kNone},
    {"two_queues", 2, 0, ChainOrder::kEvent},
    {"five_queues", 5, 0, ChainOrder::kEvent},
    {"two_queues_by_markers", 2, 0, ChainOrder::kMarker},
    {"out_of_order", 1, kOutOfOrder, ChainOrder::kEvent},
    {"out_of_order_by_barriers", 1, kOutOfOrder, ChainOrder::kBarrier},
    {"out_of_order_by_markers", 1, kOutOfOrder, ChainOrder::kMarker},
    {"three_out_of_order_queues", 3, kOutOfOrder, ChainOrder::kEvent},
};

// A gate lets the whole chain pile up first. Each event is released while it is still waited on.
class KernelChain : public EventTest {
  Axis<ChainOrder> order{this, "order", kChainOrders};
  Axis<bool> gated{this, "gate", {false, true}};

  void run() override {
    auto values = random_values<cl_uint>(256);
    const auto& buffer = hold(buffer_from(values));
    const cl::Kernel& link = hold(kernel("events.cl", "chain_link"));
    auto& queues = hold(std::vector<cl::CommandQueue>(order->queues));
    for (cl::CommandQueue& one : queues) one = make_queue(order->properties);
    cl::UserEvent gate = user_event();

    Events after = *gated ? Events{gate} : Events{};
    for (cl_uint number = 0; number < 50; ++number) {
      const cl::CommandQueue& next = queues[number % queues.size()];
      cl::Event done;
      set_arguments(link, buffer, number);
      next.enqueueNDRangeKernel(link, cl::NullRange, values.size(), cl::NullRange, &after, &done);
      if (order->link == ChainOrder::kBarrier) OCLTST_CHECK(clEnqueueBarrier(next()));
      if (order->link == ChainOrder::kMarker) {
        done = cl::Event();
        OCLTST_CHECK(clEnqueueMarker(next(), &done()));
      }
      if (queues.size() > 1) next.flush();
      after.assign(order->link == ChainOrder::kEvent || order->link == ChainOrder::kMarker ? 1 : 0, done);
      for (cl_uint& value : values) value = value * 31 + number;
    }
    gate.setStatus(CL_COMPLETE);
    for (const cl::CommandQueue& one : queues) one.finish();

    expect_equal(read(buffer), values);
  }
};
OCLTST_TEST(KernelChain, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, section 5.14: a kernel sees what an earlier one wrote if an in-order queue, an "
                "event, a marker or a barrier orders them.");

class WaitForSeveral : public EventTest {
  Axis<cl_command_queue_properties> order{this, "queue", {{"in_order", 0}, {"out_of_order", kOutOfOrder}}};

  void run() override {
    std::vector<Command*> commands;
    Events all;
    for (const CommandKind& kind : commands_named({"kernel", "read", "write", "copy"})) {
      commands.push_back(&Command::prepare(*this, kind, make_queue(*order)));
      all.push_back(commands.back()->enqueue());
    }

    cl::WaitForEvents(all);

    for (Command* command : commands) command->expect_done();
  }
};
OCLTST_TEST(WaitForSeveral, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, sections 5.11.1 and 5.16: clWaitForEvents flushes, and returns when every event "
                "of its list is complete, of whichever queue.");

}  // namespace
}  // namespace events
