// What the tests of this module share. Sections are those of the API specification.
#pragma once

#include <functional>
#include <vector>

#include <ocltst/sdk/test.hpp>

namespace ocltst::threads {

using Cells = std::vector<cl_uint>;

inline constexpr size_t kCellCount = 256;
inline constexpr size_t kCellBytes = kCellCount * sizeof(cl_uint);

// What the kernel `advance` makes of them.
Cells advanced(Cells cells, cl_uint amount, cl_uint factor = 3);

// Its helpers work in any context, and on any thread.
class CellTest : public Test {
 protected:
  // Calls `body` on `count` threads that start at the same moment, and waits for them.
  void together(size_t count, const std::function<void(size_t thread)>& body);

  cl::CommandQueue queue_on(const cl::Context& owner, const cl::Device& target,
                            Where where = Where::current());
  cl::Program program_in(const cl::Context& owner);
  static cl::Buffer buffer_in(const cl::Context& owner, Cells cells);
  static Cells cells_of(const cl::CommandQueue& through, const cl::Buffer& buffer,
                        const std::vector<cl::Event>& after = {});
  // With a kernel object of its own.
  cl::Event advance(const cl::Program& built, const cl::CommandQueue& through, const cl::Buffer& cells,
                    cl_uint amount, const std::vector<cl::Event>& after = {});
  // Has `target` advance new cells with the program, and checks them.
  void expect_advance(const cl::Program& built, const cl::Device& target, cl_uint factor = 3);
};

// "Multiple Host Threads": from OpenCL 1.1 on every call is thread-safe, but those that change one kernel.
class ThreadsTest : public CellTest {
 protected:
  Param<size_t> thread_count{this, "threads", 8, 2, 1024};
  Param<cl_uint> rounds{this, "rounds", 25, 1, 1000000};

  void open() override { require_version(1, 1); }
  using CellTest::together;
  void together(const std::function<void(size_t thread)>& body) { together(*thread_count, body); }
  // Drawn beforehand, since rng() is for one thread.
  std::vector<Cells> cells_for_each_thread();
};

}  // namespace ocltst::threads
