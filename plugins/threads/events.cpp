// Many threads use one event, or hand events on.
#include <atomic>
#include <chrono>
#include <future>
#include <thread>

#include "threads_test.hpp"

namespace ocltst::threads {
namespace {

using namespace std::chrono_literals;

class OneEvent : public ThreadsTest {
  enum class Wait { kForEvents, kFinish, kStatus, kCallback, kList };
  Axis<Wait> wait{this,
                  "wait",
                  {{"wait_for_events", Wait::kForEvents},
                   {"finish", Wait::kFinish},
                   {"status", Wait::kStatus},
                   {"callback", Wait::kCallback},
                   {"wait_list", Wait::kList}}};

  void run() override {
    const cl::Program built = program("threads.cl");
    Cells expected = random_values<cl_uint>(kCellCount);
    const auto cells = buffer_from(expected);
    // From well after the threads have begun to wait, to the same moment.
    for (const auto delay : {20000us, 1000us, 100us, 0us}) {
      cl::UserEvent gate = user_event();
      const cl::Event done = advance(built, queue(), cells, 1, {gate});
      expected = advanced(expected, 1);
      std::atomic<bool> is_open = false;

      together(*thread_count + 1, [&](size_t thread) {
        if (thread == *thread_count) {
          std::this_thread::sleep_for(delay);
          is_open = true;
          gate.setStatus(CL_COMPLETE);
          queue().flush();
          return;
        }
        const cl::CommandQueue through = queue_on(context(), device());
        const auto after = wait_for(done);
        if (*wait != Wait::kList) expect(is_open, "the wait ends only after the user event is set");
        expect_equal(cells_of(through, cells, after), expected, fmt::format("in thread {}", thread));
      });
    }
  }

  // Gives what is left to a wait list.
  std::vector<cl::Event> wait_for(cl::Event done) {
    if (*wait == Wait::kList) return {done};
    if (*wait == Wait::kFinish) queue().finish();
    while (*wait == Wait::kStatus && done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE)
      std::this_thread::sleep_for(50us);
    if (*wait == Wait::kCallback) {
      std::atomic<int>& calls = *hold(std::make_unique<std::atomic<int>>(0));
      done.setCallback(
          CL_COMPLETE, [](cl_event, cl_int, void* counter) { ++*static_cast<std::atomic<int>*>(counter); },
          &calls);
      const auto deadline = std::chrono::steady_clock::now() + 10s;
      while (calls == 0 && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(50us);
      expect_equal(calls.load(), 1, "calls of this thread's callback");
    }
    // Only these two of the ways are points of synchronisation.
    if (*wait == Wait::kForEvents) done.wait();
    if (*wait == Wait::kForEvents || *wait == Wait::kFinish) return {};
    expect_equal(done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE, "the status");
    return {done};
  }
};
OCLTST_TEST(OneEvent, .timeout = 30,
            .rule =
                "OpenCL API, sections A.2 and 5.11.1: any number of threads may wait for one command. Each "
                "goes on when it completes, and none before.");

// One buffer goes round the threads, each of which enqueues as soon as it has its neighbour's event.
class EventRelay : public ThreadsTest {
  void run() override {
    const cl::Program built = program("threads.cl");
    Cells expected = random_values<cl_uint>(kCellCount);
    const auto cells = buffer_from(expected);
    const size_t turns = *thread_count * *rounds;
    std::vector<std::promise<std::vector<cl::Event>>> handed(turns + 1);
    std::vector<std::future<std::vector<cl::Event>>> taken(turns + 1);
    for (size_t turn = 0; turn <= turns; ++turn) taken[turn] = handed[turn].get_future();
    handed[0].set_value({});
    std::vector<cl::CommandQueue> queues(*thread_count);
    for (cl::CommandQueue& one : queues) one = make_queue();

    together([&](size_t thread) {
      for (size_t turn = thread; turn < turns; turn += *thread_count) {
        // Whatever fails, the next thread must not be left waiting.
        std::vector<cl::Event> events = taken[turn].get();
        guard([&] {
          events = {advance(built, queues[thread], cells, turn, events)};
          queues[thread].flush();
        });
        handed[turn + 1].set_value(events);
      }
    });

    for (size_t turn = 0; turn < turns; ++turn) expected = advanced(expected, turn);
    expect_equal(cells_of(queue(), cells, taken[turns].get()), expected);
  }
};
OCLTST_TEST(EventRelay, .timeout = 30,
            .rule = "OpenCL API, section A.1: an event orders the commands of two threads' queues.");

class UserEventsSetTogether : public ThreadsTest {
  void run() override {
    const cl::Program built = program("threads.cl");
    Cells expected = random_values<cl_uint>(kCellCount);
    const auto cells = buffer_from(expected);
    for (cl_uint round = 0; round < *rounds; ++round) {
      std::vector<cl::UserEvent> gates(*thread_count);
      for (cl::UserEvent& gate : gates) gate = user_event();
      advance(built, queue(), cells, round, {gates.begin(), gates.end()});

      together([&](size_t thread) { gates[thread].setStatus(CL_COMPLETE); });

      expected = advanced(expected, round);
      expect_equal(read(cells), expected, fmt::format("round {}", round));
    }
  }
};
OCLTST_TEST(UserEventsSetTogether, .timeout = 30,
            .rule =
                "OpenCL API, section A.2: calls are thread-safe, so a command runs once all its user events "
                "are set, even if as many threads set them at once.");

}  // namespace
}  // namespace ocltst::threads
