// "Acquiring, Releasing, and Synchronizing Access to Shared OpenCL/OpenGL Memory Objects".
#include <atomic>
#include <chrono>
#include <thread>

#include "interop_test.hpp"

namespace ocltst::glinterop {
namespace {

// Only events order the commands here, and GL waits only for the release's.
class SeveralQueues : public InteropTest {
  struct Layout {
    const char* label;
    size_t kernel_queue;  // The acquire is on queue 0.
    size_t release_queue;
    cl_command_queue_properties properties = 0;
  };
  Axis<Layout> layout{this,
                      "layout",
                      {Layout{"kernel_apart", 1, 0}, Layout{"release_apart", 0, 1}, Layout{"all_apart", 1, 2},
                       Layout{"out_of_order", 0, 0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE},
                       Layout{"all_apart_out_of_order", 1, 2, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}}};

  void run() override {
    const cl::CommandQueue queues[] = {make_queue(layout->properties), make_queue(layout->properties),
                                       make_queue(layout->properties)};
    GlBuffer& store = gl_buffer(65537);
    const auto shared = share(store);
    const std::vector<cl::Memory> objects{shared};
    for (const char* use : {"first use", "second use"}) {
      const Bytes bytes = random_bytes(store.size());
      store.upload(bytes);
      glFinish();

      cl::Event acquired;
      queues[0].enqueueAcquireGLObjects(&objects, nullptr, &acquired);
      queues[0].flush();
      const std::vector added{add(shared, 7, {.queue = queues[layout->kernel_queue], .after = {acquired}})};
      queues[layout->kernel_queue].flush();
      cl::Event released;
      queues[layout->release_queue].enqueueReleaseGLObjects(&objects, &added, &released);
      released.wait();

      expect_equal(store.read(), plus(bytes, 7), use);
    }
  }
};
OCLTST_TEST(SeveralQueues, .rule =
                               "OpenCL API, section 5.5.13: GL objects are acquired by the context, so all "
                               "its queues may use and release them.");

class WaitList : public InteropTest {
  Axis<bool> gate_acquire{this, "command", {{"acquire", true}, {"release", false}}};

  void run() override {
    GlBuffer& store = gl_buffer(1001);
    const Bytes bytes = random_bytes(store.size());
    store.upload(bytes);
    const auto shared = share(store);
    const std::vector<cl::Memory> objects{shared};
    // Made beforehand: a kernel's release is undefined while a command waits for a user event.
    const cl::Kernel adder = kernel("glinterop.cl", "add");
    glFinish();
    cl::UserEvent gate = user_event();
    const std::vector<cl::Event> gated{gate};
    // On another thread, since with cl_khr_gl_event a driver may block in the call until the gate opens.
    cl::Event acquired;
    cl::Event released;
    std::atomic<bool> is_open = false;
    std::atomic<bool> is_seen = false;
    std::jthread opener([&](const std::stop_token& stop) {
      using namespace std::chrono_literals;
      for (int i = 0; i < 200 && !is_seen && !stop.stop_requested(); ++i) std::this_thread::sleep_for(5ms);
      is_open = true;
      guard([&] { gate.setStatus(CL_COMPLETE); });
    });

    queue().enqueueAcquireGLObjects(&objects, *gate_acquire ? &gated : nullptr, &acquired);
    launch(adder, kWorkItems, shared, cl_int(shared.count()), cl_uchar{7});
    queue().enqueueReleaseGLObjects(&objects, *gate_acquire ? nullptr : &gated, &released);
    queue().flush();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    const cl_int status = (*gate_acquire ? acquired : released).getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    expect(status > CL_COMPLETE || is_open, "the command waits for the user event");
    is_seen = true;
    opener.join();
    if (failed()) return;  // The gate may still be shut.

    released.wait();
    expect_equal(store.read(), plus(bytes, 7));
  }
};
OCLTST_TEST(WaitList, .timeout = 20,
            .rule =
                "OpenCL API, section 5.5.13: an acquire or a release does not complete before the events of "
                "its wait list.");

class MixedObjects : public InteropTest {
  Axis<bool> acquire_together{this, "together", {{"acquired_together", true}, {"released_together", false}}};

  void run() override {
    const GlFormat& format = GlFormat::named("rgba8ui");
    GlBuffer& store = gl_buffer(1001);
    const Bytes bytes = random_bytes(store.size());
    store.upload(bytes);
    const auto buffer = share(store);
    std::vector<cl::Memory> objects{buffer};
    std::vector<std::pair<SharedImage, Texels>> images;
    for (const Shape& shape : {k2d, kRenderbuffer, k3d, kCube}) {
      const auto& [shared, texels] =
          images.emplace_back(shared_image(shape, format), random_texels(format, shape.size));
      shared.upload(texels);
      objects.push_back(shared.image);
    }

    in_one_call_if(*acquire_together, objects, &GlTest::acquire);
    add(buffer, 7);
    for (auto& [shared, texels] : images) {
      expect_equal(read_image(shared.image), texels.bytes, "an image in CL");
      texels = random_texels(format, texels.size);
      write_image(shared.image, texels.bytes);
    }
    in_one_call_if(!*acquire_together, objects, &GlTest::release);

    expect_equal(store.read(), plus(bytes, 7), "the buffer in GL");
    for (const auto& [shared, texels] : images) expect_texels(shared.read(), texels, "an image in GL");
  }

  void in_one_call_if(bool together, const std::vector<cl::Memory>& objects,
                      decltype(&GlTest::acquire) call) {
    if (together) (this->*call)(objects);
    for (size_t i = 0; !together && i < objects.size(); ++i) (this->*call)({objects[i]});
  }
};
OCLTST_TEST(MixedObjects, .rule =
                              "OpenCL API, section 5.5.13: one acquire or release may name objects of every "
                              "kind, and they need not be released as they were acquired.");

class Frames : public InteropTest {
  void run() override {
    constexpr uint8_t kFrames = 50;
    GlBuffer& store = gl_buffer(4095);
    const Bytes bytes = random_bytes(store.size());
    store.upload(bytes);
    const auto shared = share(store);
    const std::vector<cl::Memory> objects{shared};
    glFinish();
    for (int frame = 0; frame < kFrames; ++frame) {
      queue().enqueueAcquireGLObjects(&objects);
      add(shared, 1);
      queue().enqueueReleaseGLObjects(&objects);
    }
    queue().finish();
    expect_equal(store.read(), plus(bytes, kFrames));
  }
};
OCLTST_TEST(Frames, .rule =
                        "OpenCL API, section 5.5.13: acquires and releases are commands, so many may wait in "
                        "an in-order queue at once, each seeing the work before it.");

class SharedTwice : public InteropTest {
  Axis<bool> two_contexts{this, "contexts", {{"one_context", false}, {"two_contexts", true}}};

  void run() override {
    GlBuffer& store = gl_buffer(1001);
    const auto first = share(store);
    const cl::Context other =
        *two_contexts ? cl::Context(device(), gl().properties(host().platform).data()) : context();
    const cl::CommandQueue other_queue(OCLTST_CREATE(clCreateCommandQueue, other(), host().device, 0));
    const cl::BufferGL second(other, CL_MEM_READ_WRITE, store.name());
    const std::vector<cl::Memory> objects{second};
    const Bytes there = random_bytes(store.size());
    const Bytes back = random_bytes(store.size());

    acquire({first});
    write(first, there);
    release({first});

    Bytes seen = poisoned(store.size());
    glFinish();
    other_queue.enqueueAcquireGLObjects(&objects);
    other_queue.enqueueReadBuffer(second, CL_TRUE, 0, seen.size(), seen.data());
    other_queue.enqueueWriteBuffer(second, CL_TRUE, 0, back.size(), back.data());
    other_queue.enqueueReleaseGLObjects(&objects);
    other_queue.finish();
    expect_equal(seen, there, "through the second object");

    acquire({first});
    expect_equal(read(first), back, "through the first object");
    release({first});
  }
};
OCLTST_TEST(
    SharedTwice,
    .rule =
        "OpenCL API, sections 5.2.6 and 5.5.13: several CL objects, of one context or of two, may share one "
        "GL buffer. Each that is acquired sees what was written before the other's release.");

class NoObjects : public InteropTest {
  void run() override {
    GlBuffer& store = gl_buffer(1001);
    const Bytes bytes = random_bytes(store.size());
    store.upload(bytes);
    const auto shared = share(store);
    acquire({shared});
    add(shared, 3);
    OCLTST_CHECK(clEnqueueAcquireGLObjects(queue()(), 0, nullptr, 0, nullptr, nullptr));
    OCLTST_CHECK(clEnqueueReleaseGLObjects(queue()(), 0, nullptr, 0, nullptr, nullptr));
    add(shared, 4);
    release({shared});
    expect_equal(store.read(), plus(bytes, 7));
  }
};
OCLTST_TEST(NoObjects, .rule =
                           "OpenCL API, section 5.5.13: an acquire or a release of no objects does nothing "
                           "and returns CL_SUCCESS.");

}  // namespace
}  // namespace ocltst::glinterop
