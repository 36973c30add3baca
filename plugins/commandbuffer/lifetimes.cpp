// "Command-Buffers": what a command buffer keeps alive, and what keeps it alive.
#include <atomic>
#include <chrono>
#include <thread>

#include "command_buffer_test.hpp"

namespace ocltst::commandbuffer {
namespace {

class HoldsMemory : public CommandBufferTest {
  Axis<std::string> kind{
      this,
      "command",
      {"copy", "copy_rect", "buffer_to_image", "copy_image", "image_to_buffer", "fill", "fill_image"}};

  void run() override {
    auto& destroyed = *hold(std::make_shared<std::atomic<int>>(0));
    const Command& first = command(kind_named(*kind)).narrow();
    const Recording recording = recorded({&first, &transfer(*first.to, memory(Space::kBuffer))});
    int released = 0;
    for (Memory* side : {first.from, first.to}) {
      if (side == nullptr) continue;
      side->object.setDestructorCallback(
          [](cl_mem, void* count) { ++*static_cast<std::atomic<int>*>(count); }, &destroyed);
      side->object = cl::Memory();
      ++released;
    }
    expect_equal(destroyed.load(), 0, "objects destroyed while the command buffer needs them");
    play(recording);
    expect_memory("after the run");
    expect_equal(destroyed.load(), 0, "objects destroyed by the run");

    api.release_now(recording.handle);
    using namespace std::chrono_literals;
    for (int i = 0; i < 500 && destroyed < released; ++i) std::this_thread::sleep_for(1ms);
    // A driver may put off destroying what is no longer used.
    if (destroyed < released)
      warn("half a second after the command buffer's release, its objects are still there");
  }
};
OCLTST_TEST(HoldsMemory, .rule =
                             "OpenCL API, section 5.17: a command buffer retains the memory objects of its "
                             "commands until it is destroyed.");

class HoldsObjects : public CommandBufferTest {
  Axis<bool> of_queue{this, "object", {{"kernel", false}, {"queue", true}}};

  void run() override {
    cl::CommandQueue own(OCLTST_CREATE(clCreateCommandQueue, context()(), host().device,
                                       home().getInfo<CL_QUEUE_PROPERTIES>()));
    Command& only = command(kind_named("kernel"));
    Recording recording = begin(own);
    record(recording, only);
    finalize(recording);
    if (*of_queue) {
      own = cl::CommandQueue();
    } else {
      only.kernel = cl::Kernel();
    }

    enqueue(recording).wait();
    expect_memory("after the run");
  }
};
OCLTST_TEST(HoldsObjects, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17: a command buffer retains its queues and the kernels of its "
                "commands until it is destroyed.");

class EarlyRelease : public CommandBufferTest {
  Axis<bool> running{this, "when", {{"after_retain", false}, {"while_running", true}}};

  void run() override {
    const Command& first = late_kernel(memory(Space::kBuffer), memory(Space::kBuffer));
    const Recording recording = recorded({&first, &transfer(*first.to, memory(Space::kBuffer))});
    if (*running) {
      enqueue(recording);
      api.release_now(recording.handle);
      home().finish();
    } else {
      api.retain.checked(recording.handle);
      api.release.checked(recording.handle);
      play(recording);
    }
    expect_memory("after the run");
  }
};
OCLTST_TEST(EarlyRelease, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17.3: a command buffer is deleted only once it has no references and "
                "has finished running.");

}  // namespace
}  // namespace ocltst::commandbuffer
