// Many threads make, count and release objects.
#include "threads_test.hpp"

namespace ocltst::threads {
namespace {

class ReferenceCount : public ThreadsTest {
  enum class Kind { kContext, kQueue, kBuffer, kProgram, kKernel, kEvent };
  Axis<Kind> kind{this,
                  "kind",
                  {{"context", Kind::kContext},
                   {"queue", Kind::kQueue},
                   {"buffer", Kind::kBuffer},
                   {"program", Kind::kProgram},
                   {"kernel", Kind::kKernel},
                   {"event", Kind::kEvent}}};

  void run() override {
    const cl::Program built = program("threads.cl");
    const cl::Kernel advancing = kernel(built, "advance");
    const Cells cells = random_values<cl_uint>(kCellCount);
    const auto buffer = buffer_from(cells);
    cl::UserEvent gate = user_event();

    // Other work may still hold references to the shared context and program, so those counts are not known.
    if (*kind == Kind::kContext) count<CL_CONTEXT_REFERENCE_COUNT>(cl::Context(device()));
    if (*kind == Kind::kProgram) count<CL_PROGRAM_REFERENCE_COUNT>(program_in(context()));
    if (*kind == Kind::kQueue) count<CL_QUEUE_REFERENCE_COUNT>(queue());
    if (*kind == Kind::kBuffer) count<CL_MEM_REFERENCE_COUNT, cl::Buffer>(buffer);
    if (*kind == Kind::kKernel) count<CL_KERNEL_REFERENCE_COUNT>(advancing);
    if (*kind == Kind::kEvent) count<CL_EVENT_REFERENCE_COUNT, cl::Event>(gate);

    gate.setStatus(CL_COMPLETE);
    launch(advancing, {.global = kCellCount, .after = {gate}}, buffer, buffer, 1U);
    expect_equal(read(buffer), advanced(cells, 1));
  }

  template <cl_int kQuery, class Object>
  void count(const Object& object) {
    const cl_uint before = object.template getInfo<kQuery>();
    std::vector<std::vector<Object>> copies(*thread_count);
    together([&](size_t thread) { copies[thread].assign(200 * size_t{*rounds}, object); });
    together([&](size_t thread) { copies[thread].clear(); });
    expect_equal(object.template getInfo<kQuery>(), before,
                 "the reference count after as many releases as retains");
  }
};
OCLTST_TEST(ReferenceCount, .timeout = 30,
            .rule =
                "OpenCL API, section A.2: retains and releases are thread-safe, so none is lost and the "
                "object still works.");

class ThreadsThatEnd : public ThreadsTest {
  void run() override {
    const Cells cells = random_values<cl_uint>(kCellCount);
    cl::Context owner;
    cl::CommandQueue through;
    cl::Program built;
    cl::Buffer buffer;
    cl::Event done;
    require_compiler();
    const std::pair<const char*, std::function<void()>> steps[] = {
        {"context", [&] { owner = cl::Context(device()); }},
        {"queue", [&] { through = queue_on(owner, device()); }},
        {"buffer", [&] { buffer = buffer_in(owner, cells); }},
        {"program", [&] { built = program_in(owner); }},
        {"build", [&] { built.build(); }},
        {"launch", [&] { done = advance(built, through, buffer, 1); }},
        {"wait", [&] { done.wait(); }},
        {"read", [&] { expect_equal(cells_of(through, buffer), advanced(cells, 1)); }},
        {"releases", [&] {
           std::tie(done, buffer, built, through, owner) =
               std::tuple<cl::Event, cl::Buffer, cl::Program, cl::CommandQueue, cl::Context>();
         }}};
    for (const auto& one : steps) {
      step(one.first);
      together(1, [&](size_t) { one.second(); });
    }
  }
};
OCLTST_TEST(ThreadsThatEnd, .timeout = 30,
            .rule =
                "OpenCL API, section A.2: calls are safe from any host thread, so an object can be used "
                "after the thread that made it has ended.");

class OwnContexts : public ThreadsTest {
  void run() override {
    const auto all_cells = cells_for_each_thread();
    together([&](size_t thread) {
      const cl::Context owner(device());
      const cl::CommandQueue through = queue_on(owner, device());
      const cl::Buffer to = buffer_in(owner, poisoned<cl_uint>(kCellCount));
      through.enqueueCopyBuffer(buffer_in(owner, all_cells[thread]), to, 0, 0, kCellBytes);
      expect_equal(cells_of(through, to), all_cells[thread], fmt::format("in thread {}", thread));
    });
  }
};
OCLTST_TEST(OwnContexts, .rule =
                             "OpenCL API, section A.2: calls are thread-safe, so threads may each make, use "
                             "and release a context at the same time.");

// Some are alike, and so meet in the driver's cache.
class OwnPrograms : public ThreadsTest {
  enum class Way { kSource, kBinary, kLink };
  Axis<Way> way{this, "way", {{"source", Way::kSource}, {"binary", Way::kBinary}, {"link", Way::kLink}}};

  void run() override {
    require_compiler();
    if (*way == Way::kLink) require_version(1, 2);
    const auto binaries = program("threads.cl").getInfo<CL_PROGRAM_BINARIES>();
    together([&](size_t thread) {
      const cl_uint factor = *way == Way::kBinary ? 3 : 5 + thread % 3;
      const std::string options = fmt::format("-D FACTOR={}", factor);
      cl::Program own =
          *way == Way::kBinary ? cl::Program(context(), {device()}, binaries) : program_in(context());
      if (*way == Way::kLink) {
        own.compile(options.c_str());
        own = cl::linkProgram({own});
      } else {
        build(own, *way == Way::kBinary ? "" : options);
      }
      expect_advance(own, device(), factor);
    });
  }
};
OCLTST_TEST(OwnPrograms, .tags = {"slow"},
            .rule =
                "OpenCL API, section A.2: calls are thread-safe, so threads may each build and run a program "
                "at the same time.");

}  // namespace
}  // namespace ocltst::threads
