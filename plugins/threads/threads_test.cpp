#include "threads_test.hpp"

#include <future>
#include <thread>

namespace ocltst::threads {

Cells advanced(Cells cells, cl_uint amount, cl_uint factor) {
  for (cl_uint& cell : cells) cell = cell * factor + amount;
  return cells;
}

void CellTest::together(size_t count, const std::function<void(size_t)>& body) {
  {
    std::vector<std::jthread> all(count);
    std::promise<void> start;  // Broken if a thread cannot be made, which ends the others.
    const std::shared_future<void> started = start.get_future();
    for (size_t thread = 0; thread < count; ++thread) {
      all[thread] = std::jthread([&, thread, started] {
        guard([&] {
          started.get();
          body(thread);
        });
      });
    }
    start.set_value();
  }
  if (failed()) fail("a thread failed");
}

cl::CommandQueue CellTest::queue_on(const cl::Context& owner, const cl::Device& target, Where where) {
  return cl::CommandQueue(
      check_created([&](cl_int* code) { return clCreateCommandQueue(owner(), target(), 0, code); },
                    "clCreateCommandQueue", where));
}

cl::Program CellTest::program_in(const cl::Context& owner) {
  require_compiler();
  return {owner, std::string(embedded_file("threads.cl"))};
}

cl::Buffer CellTest::buffer_in(const cl::Context& owner, Cells cells) {
  return {owner, CL_MEM_COPY_HOST_PTR, cells.size() * sizeof(cl_uint), cells.data()};
}

Cells CellTest::cells_of(const cl::CommandQueue& through, const cl::Buffer& buffer,
                         const std::vector<cl::Event>& after) {
  Cells cells = poisoned<cl_uint>(kCellCount);
  through.enqueueReadBuffer(buffer, CL_TRUE, 0, kCellBytes, cells.data(), &after);
  return cells;
}

cl::Event CellTest::advance(const cl::Program& built, const cl::CommandQueue& through,
                            const cl::Buffer& cells, cl_uint amount, const std::vector<cl::Event>& after) {
  return launch(kernel(built, "advance"), {.global = kCellCount, .queue = through, .after = after}, cells,
                cells, amount);
}

void CellTest::expect_advance(const cl::Program& built, const cl::Device& target, cl_uint factor) {
  const cl::Context owner = built.getInfo<CL_PROGRAM_CONTEXT>();
  const cl::CommandQueue through = queue_on(owner, target);
  const Cells cells = Random(host().seed, id()).values<cl_uint>(kCellCount);
  const cl::Buffer buffer = buffer_in(owner, cells);
  advance(built, through, buffer, 7);
  expect_equal(cells_of(through, buffer), advanced(cells, 7, factor), "the kernel's output");
}

std::vector<Cells> ThreadsTest::cells_for_each_thread() {
  std::vector<Cells> all(*thread_count);
  for (Cells& cells : all) cells = random_values<cl_uint>(kCellCount);
  return all;
}

}  // namespace ocltst::threads
