// "Creating Buffer Objects From OpenGL Buffer Objects".
#include <algorithm>

#include "interop_test.hpp"

namespace ocltst::glinterop {
namespace {

// Twice, with the same objects.
class BufferKernel : public InteropTest {
  Axis<size_t> size{this, "size", {1, 4095, 65537, 1048579}};
  Axis<cl_mem_flags> access{
      this,
      "access",
      {{"read", CL_MEM_READ_ONLY}, {"write", CL_MEM_WRITE_ONLY}, {"update", CL_MEM_READ_WRITE}}};

  void run() override {
    GlBuffer& store = gl_buffer(*size);
    const auto shared = share(store, *access);
    const cl::Kernel copy = kernel("glinterop.cl", "copy");
    for (const char* use : {"first use", "second use"}) {
      step(use);
      // No byte is poison, so that even one shows a missing copy.
      Bytes bytes = random_values<uint8_t>(*size, 0, kPoison - 8);
      const auto plain = *access == CL_MEM_WRITE_ONLY ? buffer_from(bytes) : poisoned_buffer(*size);
      if (*access != CL_MEM_WRITE_ONLY) store.upload(bytes);

      acquire({shared});
      if (*access == CL_MEM_READ_ONLY) {
        launch(copy, kWorkItems, shared, plain, cl_int(*size));
        expect_equal(read(plain), bytes, use);
      } else if (*access == CL_MEM_WRITE_ONLY) {
        launch(copy, kWorkItems, plain, shared, cl_int(*size));
      } else {
        add(shared, 7);
        bytes = plus(bytes, 7);
      }
      release({shared});

      expect_equal(store.read(), bytes, fmt::format("in GL after the {}", use));
    }
  }
};
OCLTST_TEST(BufferKernel, .rule =
                              "OpenCL API, sections 5.2.6 and 5.5.13: after an acquire a kernel sees what GL "
                              "wrote to a shared buffer, and after a release GL sees what the kernel wrote.");

// Each works on a range away from the ends, and GL must find the rest as it was, even in a write-only buffer.
class BufferCommand : public InteropTest {
  // Gets what the range holds, and gives what it must hold afterwards.
  using Command = Bytes (BufferCommand::*)(const Bytes&);
  static constexpr size_t kCount = 1001;

  Axis<Command> command{this,
                        "command",
                        {{"read", &BufferCommand::read_range},
                         {"write", &BufferCommand::write_range},
                         {"fill", &BufferCommand::fill_range},
                         {"copy", &BufferCommand::copy_range},
                         {"map", &BufferCommand::map_range},
                         {"sub_buffer", &BufferCommand::use_sub_buffer}}};
  Axis<cl_mem_flags> flags{
      this, "flags", {{"read_write", CL_MEM_READ_WRITE}, {"write_only", CL_MEM_WRITE_ONLY}}};

  cl::Buffer shared;
  size_t first = 0;

  void run() override {
    const size_t alignment = device().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
    first = *command == &BufferCommand::use_sub_buffer ? 3 * alignment : 13;
    Bytes bytes = random_bytes(first + kCount + 77);
    GlBuffer& store = gl_buffer(bytes.size());
    store.upload(bytes);
    shared = share(store, *flags);

    acquire({shared});
    const Bytes after = (this->**command)(Bytes(&bytes[first], &bytes[first + kCount]));
    release({shared});

    std::ranges::copy(after, &bytes[first]);
    expect_equal(store.read(), bytes, "in GL");
  }

  Bytes read_range(const Bytes& before) {
    expect_equal(read(shared, first, kCount), before);
    return before;
  }

  Bytes write_range(const Bytes& /*before*/) {
    const Bytes& after = hold(random_bytes(kCount));
    queue().enqueueWriteBuffer(shared, CL_FALSE, first, kCount, after.data());
    return after;
  }

  Bytes fill_range(const Bytes& /*before*/) {
    Bytes after(kCount, 0x3c);
    fill(shared, after[0], first, kCount);
    return after;
  }

  Bytes copy_range(const Bytes& before) {
    Bytes after = random_bytes(kCount);
    const auto in = buffer_from(after);
    const auto out = poisoned_buffer(kCount);
    queue().enqueueCopyBuffer(shared, out, first, 0, kCount);
    queue().enqueueCopyBuffer(in, shared, 0, first, kCount);
    expect_equal(read(out), before, "the copy");
    return after;
  }

  Bytes map_range(const Bytes& before) {
    Bytes after = random_bytes(kCount);
    auto* const mapped = static_cast<uint8_t*>(
        queue().enqueueMapBuffer(shared, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, first, kCount));
    const Bytes seen(mapped, mapped + kCount);
    std::ranges::copy(after, mapped);
    queue().enqueueUnmapMemObject(shared, mapped);
    expect_equal(seen, before, "the mapped range");
    return after;
  }

  Bytes use_sub_buffer(const Bytes& before) {
    const cl_buffer_region range{first, kCount};
    const Buffer<uint8_t> part(shared.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &range), kCount);
    expect_equal(read(part), before, "the sub-buffer");
    Bytes after = random_bytes(kCount);
    const auto in = buffer_from(after);
    launch(kernel("glinterop.cl", "copy"), kWorkItems, in, part, cl_int(kCount));
    queue().finish();
    return after;
  }
};
OCLTST_TEST(BufferCommand, .rule =
                               "OpenCL API, section 5.2.6: an acquired GL buffer takes the commands of any "
                               "other buffer, and may have sub-buffers. GL then sees exactly their changes.");

class BufferAsImage : public InteropTest {
  Axis<GlFormat> format{this, "format", gl_formats({"rgba8", "rgba32ui"})};

  void run() override {
    require_shared_images();
    require_image_format(format->cl, CL_MEM_OBJECT_IMAGE1D_BUFFER);
    const Texels before = random_texels(*format, {333});
    const Texels after = random_texels(*format, before.size);
    GlBuffer& gl_store = gl_buffer(before.bytes.size());
    gl_store.upload(before.bytes);
    const auto shared = share(gl_store);
    cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = before.size.width};
    shape.buffer = shared();
    const Image image(
        OCLTST_CREATE(clCreateImage, context()(), CL_MEM_READ_WRITE, &format->cl, &shape, nullptr));

    acquire({shared});
    expect_texels(load(image, *format, before.size), before);
    store(image, after);
    release({shared});

    expect_equal(gl_store.read(), after.bytes, "in GL");
  }
};
OCLTST_TEST(BufferAsImage,
            .rule = "OpenCL API, section 5.2.6: a shared GL buffer can be the storage of a 1D image buffer.");

// A driver that remembers the buffer's name gets this wrong.
class BufferSharedAgain : public InteropTest {
  Axis<size_t> second_size{this, "size", {{"same", 1001}, {"smaller", 77}, {"larger", 70001}}};

  void run() override {
    const GLuint name = gl_buffer(1).name();
    for (const size_t size : {size_t{1001}, *second_size}) {
      const Bytes bytes = random_bytes(size);
      glBufferData(GL_ARRAY_BUFFER, size, bytes.data(), GL_DYNAMIC_DRAW);
      {
        const Buffer<uint8_t> shared(cl::BufferGL(context(), CL_MEM_READ_WRITE, name), size);
        expect_equal(shared.getInfo<CL_MEM_SIZE>(), size, "CL_MEM_SIZE");
        acquire({shared});
        add(shared, 1);
        release({shared});
      }
      Bytes seen = poisoned(size);
      glBindBuffer(GL_ARRAY_BUFFER, name);
      glGetBufferSubData(GL_ARRAY_BUFFER, 0, size, seen.data());
      check_gl("glGetBufferSubData");
      expect_equal(seen, plus(bytes, 1), "in GL once the CL object is gone");
    }
  }
};
OCLTST_TEST(BufferSharedAgain, .rule =
                                   "OpenCL API, section 3.3.4: a GL buffer outlives the CL object that "
                                   "shares it, and may then get a new data store and be shared again.");

}  // namespace
}  // namespace ocltst::glinterop
