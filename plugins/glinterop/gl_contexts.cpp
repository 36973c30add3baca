// Several GL contexts in one program.
#include <thread>

#include "kernel_access.hpp"

namespace ocltst::glinterop {
namespace {

std::unique_ptr<GlContext> another_gl(GlTest& test, bool shares_objects) {
  try {
    return test.gl().another(shares_objects);
  } catch (const GlUnavailable& problem) {
    test.skip(problem.what());
  }
}

class GlShareList : public KernelAccess {
  enum class Maker { kStaysCurrent, kLeaves, kIsDestroyed };
  Axis<Shape> shape{this, "shape", {k2d, kBufferTexture, kRenderbuffer}};
  Axis<Maker> maker{this,
                    "maker",
                    {{"stays_current", Maker::kStaysCurrent},
                     {"leaves", Maker::kLeaves},
                     {"is_destroyed", Maker::kIsDestroyed}}};
  Axis<Access> access{this, "access", kAccesses};

  void run() override {
    const GlFormat& format = GlFormat::named("rgba8");
    context();
    auto& other = hold(another_gl(*this, true));
    const SharedImage shared = shared_image(*shape, format, access->flags);
    glFinish();
    if (*maker != Maker::kStaysCurrent) expect(gl().make_current(), "the first GL context is current again");
    if (*maker == Maker::kIsDestroyed) other.reset();
    use_twice(shared, *access, format, shape->size);
  }
};
OCLTST_TEST(GlShareList, .rule =
                             "OpenCL API, section 4.4: a context shares the objects of every GL context in "
                             "the share group of the one that it names.");

// In separate share groups the same names mean different objects.
class GlContextsApart : public InteropTest {
  Axis<bool> one_group{this, "groups", {{"separate_groups", false}, {"one_group", true}}};
  Axis<bool> on_threads{this, "threads", {{"one_thread", false}, {"own_threads", true}}};

  struct Side {
    // GL objects are deleted in their own context, after the CL objects that share them.
    ~Side() {
      objects.clear();
      if (gl) gl->make_current();
    }

    std::unique_ptr<GlContext> gl;
    std::optional<GlTexture> texture;
    std::optional<GlBuffer> buffer;
    cl::Context context;
    cl::CommandQueue queue;
    std::vector<cl::Memory> objects;  // The image, then the buffer.
    std::optional<Texels> texels;
  };

  void run() override {
    const GlFormat& format = GlFormat::named("rgba8ui");
    require_shared_images();
    require_image_format(format.cl);
    std::vector<Side> sides(3);
    for (Side& side : sides) set_up(side, format);

    in_each(sides, [](Side& side) {
      glFinish();
      side.queue.enqueueAcquireGLObjects(&side.objects);
    });
    in_each(sides, [](Side& side) {
      side.queue.enqueueCopyImageToBuffer(cl::Image2D(side.objects[0](), true),
                                          cl::Buffer(side.objects[1](), true), {},
                                          {k2d.size.width, k2d.size.height, 1}, 0);
      side.queue.enqueueReleaseGLObjects(&side.objects);
      side.queue.finish();
    });
    in_each(sides, [&](Side& side) {
      expect_equal(side.buffer->read(), side.texels->bytes,
                   fmt::format("in context {}", &side - sides.data()));
    });
  }

  void set_up(Side& side, const GlFormat& format) {
    side.gl = another_gl(*this, *one_group);
    side.texture.emplace(format, k2d.size).upload(side.texels.emplace(random_texels(format, k2d.size)));
    side.buffer.emplace(side.texels->bytes.size());
    side.context = cl::Context(device(), side.gl->properties(host().platform).data());
    side.queue = cl::CommandQueue(OCLTST_CREATE(clCreateCommandQueue, side.context(), host().device, 0));
    side.objects = {cl::ImageGL(side.context, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, side.texture->name()),
                    cl::BufferGL(side.context, CL_MEM_WRITE_ONLY, side.buffer->name())};
    side.gl->leave_thread();
  }

  // With the side's GL context current.
  void in_each(std::vector<Side>& sides, const std::function<void(Side&)>& body) {
    std::vector<std::jthread> threads;
    for (Side& side : sides) {
      const auto visit = [&] {
        guard([&] {
          if (!side.gl->make_current()) fail("a GL context cannot be made current");
          body(side);
        });
        side.gl->leave_thread();
      };
      if (*on_threads) {
        threads.emplace_back(visit);
      } else {
        visit();
      }
    }
    threads.clear();
    if (failed()) fail("a step failed");
  }
};
OCLTST_TEST(GlContextsApart, .timeout = 20,
            .rule =
                "OpenCL API, sections 4.4 and 5.5.13: each GL context may have a CL context of its own at "
                "the same time, which shares the objects of that context's share group.");

}  // namespace
}  // namespace ocltst::glinterop
