// The order of packets in a pipe.
#include <algorithm>

#include "pipe_test.hpp"

namespace ocltst::pipes {
namespace {

// The pipe is never empty, and the packets go around its end many times, also within a reservation.
class Fifo : public PipeTest {
  Axis<Way> way{this, "way", kWays};
  Axis<size_t> capacity{this, "capacity", {16, 19}};

  void run() override {
    const bool by_group = std::string_view(way->label) == kWorkGroup.label;
    const Traffic traffic{.group_size = by_group ? 3U : 1U, .rounds = 2, .each = by_group ? 2U : 6U};
    const size_t ahead = *capacity - traffic.packets();
    const cl::Pipe pipe = make_pipe(*capacity);
    put(pipe, counting(ahead));
    cl_uint next = 0;
    for (int turn = 1; turn <= 12; ++turn, next += traffic.packets()) {
      const auto received = poisoned_buffer<cl_uint>(traffic.packets());
      move("write", *way, pipe, buffer_from(counting(traffic.packets(), next + ahead)), traffic);
      move("read", *way, pipe, received, traffic);
      expect_equal(read(received), counting(traffic.packets(), next),
                   fmt::format("the packets of turn {}", turn));
    }
    expect_contents(pipe, counting(ahead, next));
  }
};
OCLTST_TEST(Fifo, .rule =
                      "OpenCL API, section 5.4: a pipe gives its packets first in, first out, with or "
                      "without reservations.");

class Contiguous : public PipeTest {
  Axis<std::string> verb{this, "verb", {"write", "read"}};
  Axis<Way> way{this, "way", kWays};
  Block in_loop{this, way.with({Way{"work_group_in_loop"}})};

  void run() override {
    const Traffic traffic{.groups = 50, .group_size = 28, .rounds = 2, .each = 3};
    const auto numbers = counting(traffic.packets());
    const cl::Pipe pipe = make_pipe(numbers.size());
    std::vector<Note> notes;
    std::vector<cl_uint> place(numbers.size());  // In the pipe, of each packet of the kernel's.
    if (*verb == "write") {
      notes = move(*verb, *way, pipe, buffer_from(numbers), traffic);
      const auto in_pipe = take(pipe, numbers.size());
      expect_each_once(in_pipe);
      for (size_t i = 0; i < in_pipe.size(); ++i) place[in_pipe[i]] = i;
    } else {
      const auto received = poisoned_buffer<cl_uint>(numbers.size());
      put(pipe, numbers);
      notes = move(*verb, *way, pipe, received, traffic);
      expect_each_once(place = read(received));
    }

    std::vector<cl_uint> expected(place.size());
    for (size_t i = 0; i < place.size(); ++i) expected[i] = place.at(notes[i].first) + notes[i].index;
    expect_equal(place, expected, "each packet's place in the pipe, by that of its reservation's first");
    const size_t round = place.size() / 2;
    size_t overtaken = 0;
    for (size_t i = 0; i < round; ++i) overtaken += place[i] > place[round + i];
    expect_equal(overtaken, 0, "packets that lie behind those of the same work-item's next round");
  }

  void expect_each_once(std::vector<cl_uint> numbers) {
    std::ranges::sort(numbers);
    expect_equal(numbers, counting(numbers.size()), "the sorted packets");
  }
};
OCLTST_TEST(Contiguous, .rule =
                            "OpenCL C, section 6.15.18.3: the packets of a reservation are contiguous in the "
                            "pipe and in the order of their indices, however many groups are at work. A "
                            "later reservation of a work-item comes later.");

// The last work-item goes first.
class OrderedByBarrier : public PipeTest {
  void run() override {
    const cl::Kernel in_turn = pipe_kernel("uses.cl", "in_turn");
    const size_t items = std::min<size_t>(largest_group(in_turn), 70);
    const cl::Pipe pipe = make_pipe(items);
    launch(in_turn, {.global = items, .local = items}, pipe);
    auto expected = counting(items);
    std::ranges::reverse(expected);
    expect_contents(pipe, expected);
  }
};
OCLTST_TEST(OrderedByBarrier, .rule =
                                  "OpenCL C, section 6.15.18.3: a work-group barrier orders the reservations "
                                  "of the group's work-items.");

}  // namespace
}  // namespace ocltst::pipes
