// cl_khr_gl_event: "Linking Event Objects to OpenGL Fence Sync Objects".
#include "interop_test.hpp"

namespace ocltst::glinterop {
namespace {

class FenceEvent : public InteropTest {
  void run() override {
    const cl::Event event = event_from(fence().get());
    expect_constant("command_type", event.getInfo<CL_EVENT_COMMAND_TYPE>(),
                    CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR, "CL_EVENT_COMMAND_TYPE");
    expect_equal(event.getInfo<CL_EVENT_COMMAND_QUEUE>()(), nullptr, "CL_EVENT_COMMAND_QUEUE");
    expect_equal(event.getInfo<CL_EVENT_CONTEXT>()(), context()(), "CL_EVENT_CONTEXT");
    const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    expect(status == CL_SUBMITTED || status == CL_COMPLETE, "it is CL_SUBMITTED or CL_COMPLETE");
    event.wait();
    expect_equal(event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE, "the status after a wait");
  }
};
OCLTST_TEST(FenceEvent, .timeout = 20,
            .rule =
                "OpenCL API, section 5.11.1.2: an event made from a GL fence has the type "
                "CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR and no queue. It is CL_SUBMITTED until the fence is "
                "signalled, and then CL_COMPLETE.");

class AcquireWithoutFinish : public InteropTest {
  enum class Order { kFence, kDeletedFence, kFenceElsewhere, kImplicit };
  Axis<Order> order{this,
                    "order",
                    {{"fence", Order::kFence},
                     {"deleted_fence", Order::kDeletedFence},
                     {"fence_no_gl_context", Order::kFenceElsewhere},
                     {"implicit", Order::kImplicit}}};

  void run() override {
    require_extension("cl_khr_gl_event");
    require_shared_images();
    const GlFormat& format = GlFormat::named("rgba8ui");
    GlRenderbuffer& target = renderbuffer(format, {1024, 512});
    const Image image = share(target, CL_MEM_READ_ONLY);
    const std::vector<cl::Memory> objects{image};
    for (const char* use : {"first use", "second use"}) {
      const Texels colour = random_texels(format);
      target.clear(colour);
      std::vector<cl::Event> after;
      if (*order != Order::kImplicit) {
        Fence& sync = fence();
        after.push_back(event_from(sync.get()));
        if (*order == Order::kDeletedFence) sync.reset();  // The event has a reference of its own.
      }
      if (*order == Order::kFenceElsewhere) gl().leave_thread();
      const cl_int code = error_of([&] { queue().enqueueAcquireGLObjects(&objects, &after); });
      if (*order == Order::kFenceElsewhere) expect(gl().make_current(), "the GL context is current again");
      check(code, "clEnqueueAcquireGLObjects");

      expect_equal(read_image(image), colour.repeated(target.size()).bytes, use);
      release(objects);
    }
  }
};
OCLTST_TEST(
    AcquireWithoutFinish, .timeout = 20,
    .rule =
        "OpenCL API, sections 5.5.13 and 5.11.1.2: with cl_khr_gl_event an acquire needs no glFinish. It "
        "waits for a fence in its wait list, and for the GL context that is current on its thread.");

class ReleaseWithoutFinish : public InteropTest {
  void run() override {
    require_extension("cl_khr_gl_event");
    constexpr uint8_t kPasses = 8;
    GlBuffer& store = gl_buffer(1048579);
    const auto shared = share(store);
    const std::vector<cl::Memory> objects{shared};
    for (const char* use : {"first use", "second use"}) {
      const Bytes bytes = random_bytes(store.size());
      store.upload(bytes);
      acquire(objects);
      for (int pass = 0; pass < kPasses; ++pass) add(shared, 1);
      queue().enqueueReleaseGLObjects(&objects);
      const Bytes seen = store.read();
      expect_equal(seen, plus(bytes, kPasses), use);
    }
  }
};
OCLTST_TEST(ReleaseWithoutFinish, .timeout = 20,
            .rule =
                "OpenCL API, section 5.5.13: with cl_khr_gl_event, GL commands that follow a release on the "
                "same thread wait for it, with no clFinish.");

}  // namespace
}  // namespace ocltst::glinterop
