// The order of commands within a command buffer.
#include <algorithm>
#include <utility>

#include "command_buffer_test.hpp"

namespace ocltst::commandbuffer {
namespace {

enum class Tie { kInOrder, kSyncPoint, kBarrier, kBarrierWithList, kPointOfBarrier };

// The command is in a chain that starts with a late kernel.
class Chain : public CommandBufferTest {
  Axis<Kind> kind{this, "command", kinds()};
  Axis<Tie> tie{this,
                "by",
                {{"in_order", Tie::kInOrder},
                 {"sync_point", Tie::kSyncPoint},
                 {"barrier", Tie::kBarrier},
                 {"barrier_with_list", Tie::kBarrierWithList},
                 {"point_of_barrier", Tie::kPointOfBarrier}}};

  void run() override {
    Recording recording = begin(*tie == Tie::kInOrder ? home() : api.make_queue(kOrders[1].properties));
    const Command& middle = command(*kind);
    const Command& first = late_kernel(memory(Space::kBuffer), memory(Space::kBuffer));
    const Command& feed = transfer(*first.to, middle.from != nullptr ? *middle.from : *middle.to);
    const Command& last = transfer(*middle.to, memory(Space::kBuffer));

    std::vector<SyncPoint> after;
    for (const Command* link : {&first, &feed, &middle, &last})
      after = wait_list_after(recording, record(recording, *link, after));
    finalize(recording);
    play(recording);
    expect_memory("after the run");
  }

  std::vector<SyncPoint> wait_list_after(Recording& recording, SyncPoint point) {
    if (*tie == Tie::kSyncPoint) return {point};
    if (*tie == Tie::kPointOfBarrier) return {record_barrier(recording, {point})};
    if (*tie == Tie::kBarrier) record_barrier(recording);
    if (*tie == Tie::kBarrierWithList) record_barrier(recording, {point});
    return {};
  }
};
OCLTST_TEST(Chain, .rule =
                       "OpenCL API, sections 5.17 and 5.17.5: a recorded command waits for the one before it "
                       "if its queue is in order, for its sync points, and for an earlier barrier.");

class Join : public CommandBufferTest {
  Axis<Tie> tie{this,
                "by",
                {{"sync_points", Tie::kSyncPoint},
                 {"barrier", Tie::kBarrier},
                 {"barrier_with_list", Tie::kBarrierWithList}}};
  Axis<int> late{this, "late", {0, 2, 4}};

  void run() override {
    Recording recording = begin(api.make_queue(kOrders[1].properties));
    Memory& sum = memory(Space::kBuffer);
    std::vector<SyncPoint> points;
    for (int i = 0; i < 5; ++i) {
      Memory& term = memory(Space::kBuffer);
      points.push_back(
          record(recording, i == *late ? late_kernel(term, sum) : transfer(term, memory(Space::kBuffer))));
    }
    if (*tie == Tie::kBarrier) points.clear();
    if (*tie != Tie::kSyncPoint) record_barrier(recording, std::exchange(points, {}));
    record(recording, transfer(sum, memory(Space::kBuffer)), points);
    // The list is the caller's again.
    std::ranges::fill(points, 0);

    finalize(recording);
    play(recording);
    expect_memory("after the run");
  }
};
OCLTST_TEST(Join, .rule =
                      "OpenCL API, section 5.17.5: a recorded command or barrier waits for every sync point "
                      "of its list, and a barrier with no list for every earlier command.");

class ManyCommands : public CommandBufferTest {
  Axis<QueueKind> order{this, "queue", kOrders};

  void run() override {
    Recording recording = begin(api.make_queue(order->properties));
    Memory* sides[] = {&memory(Space::kBuffer), &memory(Space::kBuffer)};
    std::vector<SyncPoint> points;
    for (size_t i = 0; i < 300; ++i) {
      // Each carries a byte further along, from where the one before it left the byte.
      Command& carry = transfer(*sides[i % 2], *sides[1 - i % 2]);
      carry.from_place.origin[0] = i;
      carry.to_place.origin[0] = i + 1;
      carry.region[0] = 1;
      points.push_back(record(recording, carry, std::vector(points.end() - (i > 0), points.end())));
    }
    std::ranges::sort(points);
    expect(std::ranges::adjacent_find(points) == points.end(), "no two commands have the same sync point");

    finalize(recording);
    play(recording);
    expect_memory("after the run");
  }
};
OCLTST_TEST(ManyCommands,
            .rule =
                "OpenCL API, section 5.17.5: a command buffer may have many commands, and their "
                "sync points are unique within it.");

class Interleaved : public CommandBufferTest {
  void run() override {
    Memory& shared = memory(Space::kBuffer);
    Recording outer = begin(home());
    Recording inner = begin(home());
    record(outer, transfer(shared, memory(Space::kBuffer)));
    record(inner, command(kind_named("fill"), nullptr, shared).narrow());
    launch_directly(command(kind_named("kernel"), &memory(Space::kBuffer), shared), home());
    record(outer, command(kind_named("copy_rect"), &memory(Space::kBuffer), shared).narrow());
    finalize(inner);
    play(inner);
    expect_memory("after the second command buffer");

    record(outer, transfer(shared, memory(Space::kBuffer)));
    finalize(outer);
    play(outer);
    expect_memory("after the first command buffer");
  }
};
OCLTST_TEST(Interleaved,
            .rule =
                "OpenCL API, section 5.17: recording has no effect on the queue, which may meanwhile run "
                "other commands and command buffers. Two command buffers may be recorded at once.");

}  // namespace
}  // namespace ocltst::commandbuffer
