// "Creating Buffer Objects", clCreateSubBuffer: a sub-buffer is a part of its parent's storage.
#include "memory_test.hpp"

namespace ocltst::memory {
namespace {

class SubBufferAliases : public MemoryTest {
  Axis<Backing> backing{this, "backing", {kPlain, kAllocHost, kUseHost}};
  Axis<Route> in{this, "in", kRoutes};
  Axis<Route> out{this, "out", kRoutes};

  void run() override {
    const size_t unit = alignment();
    const Tracked& parent = tracked(5 * unit + 3, *backing);
    const std::pair<const char*, const Tracked*> views[] = {
        {"the sub-buffer", &sub_buffer(parent, unit, 2 * unit + 1)},
        {"the parent", &parent},
        {"the overlapping sub-buffer", &sub_buffer(parent, 2 * unit, 3 * unit + 3)}};

    for (const auto& [writer, written] : views) {
      store(*written, *in);
      for (const auto& [reader, seen] : views) {
        expect_equal(load(*seen, *out), seen->expected,
                     fmt::format("{}, after a store to {}", reader, writer));
      }
    }
  }
};
OCLTST_TEST(SubBufferAliases,
            .rule =
                "OpenCL API, section 5.2.1: a sub-buffer is a part of its parent's storage, so what is "
                "stored through the parent or any sub-buffer is seen through the others.");

class SubBufferRegions : public MemoryTest {
  Axis<size_t> origin{this, "origin", {0, 1, 7}};
  Axis<size_t> size{this, "size", {1, 127, 4097}};
  Axis<size_t> spare{this, "spare", {0, 5}};

  void run() override {
    const size_t start = *origin * alignment();
    const Tracked& part = sub_buffer(tracked(start + *size + *spare), start, *size);
    stir(part);
    expect_contents(part);
  }
};
OCLTST_TEST(
    SubBufferRegions,
    .rule =
        "OpenCL API, section 5.2.1: a sub-buffer may start at any multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN "
        "and have any size that ends within its parent. It covers exactly those bytes.");

class SubBufferSiblings : public MemoryTest {
  Axis<Backing> backing{this, "backing", {kPlain, kAllocHost, kUseHost}};
  Axis<Route> route{
      this, "route", {{"copy", Route::kCopy}, {"rect", Route::kRectangle}, {"kernel", Route::kKernel}}};

  void run() override {
    const size_t size = 2 * alignment();
    const Tracked& parent = tracked(4 * size, *backing);
    const Tracked& source = sub_buffer(parent, size, size, CL_MEM_READ_ONLY);
    const Tracked& target = sub_buffer(parent, 2 * size, size, CL_MEM_WRITE_ONLY);

    if (*route == Route::kRectangle) {
      queue().enqueueCopyBufferRect(source.buffer, target.buffer, {}, {}, {size / 4, 2, 2}, 0, 0, 0, 0);
    } else {
      copy_all(source.buffer, target.buffer, size, *route);
    }

    std::ranges::copy(source.expected, target.expected.begin());
    expect_contents(target);
  }
};
OCLTST_TEST(SubBufferSiblings, .rule =
                                   "OpenCL API, section 5.2.1: sub-buffers that only touch do not overlap, "
                                   "so one command may read one and write the other.");

class SubBufferQueues : public MemoryTest {
  Axis<Backing> backing{this, "backing", {kPlain, kAllocHost, kUseHost}};

  void run() override {
    const size_t size = alignment();
    const Tracked& parent = tracked(6 * size, *backing);
    const cl::Kernel stirring = kernel("bytes.cl", "stir");
    std::vector<cl::Event> done;

    for (size_t i = 1; i <= 4; ++i) {
      const Tracked& part = sub_buffer(parent, i * size, size);
      const cl::CommandQueue own = make_queue();
      done.push_back(launch(stirring, {.global = kWorkItems, .queue = own}, part.buffer, 0U, 0U,
                            static_cast<cl_uint>(size)));
      own.flush();
      stir_on_host(part.expected);
    }
    cl::WaitForEvents(done);

    expect_contents(parent);
  }
};
OCLTST_TEST(SubBufferQueues, .rule =
                                 "OpenCL API, section 5.2.1: sub-buffers that do not overlap may be written "
                                 "at the same time, and their parent gets every change.");

struct Inheritance {
  const char* label;
  cl_mem_flags parent;
  cl_mem_flags given;
  cl_mem_flags result;
};
constexpr Inheritance kInheritances[] = {
    {"inherits_write_only", CL_MEM_WRITE_ONLY, 0, CL_MEM_WRITE_ONLY},
    {"narrows_to_read_only", CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_READ_ONLY},
    {"inherits_host_read_only", CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY, CL_MEM_WRITE_ONLY,
     CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY},
    {"narrows_to_host_write_only", CL_MEM_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
     CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY},
    {"narrows_to_host_no_access", CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS,
     CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS},
};

class SubBufferFlags : public MemoryTest {
  Axis<Inheritance> flags{this, "flags", kInheritances};

  void run() override {
    require_version(1, 2);
    const Tracked& part = sub_buffer(tracked(100, kCopyHost, flags->parent), 0, 50, flags->given);
    expect_equal(part.buffer.getInfo<CL_MEM_FLAGS>(), flags->result | CL_MEM_COPY_HOST_PTR, "CL_MEM_FLAGS");
  }
};
OCLTST_TEST(SubBufferFlags,
            .rule =
                "OpenCL API, section 5.2.1: a sub-buffer inherits each group of flags that it is not given, "
                "and CL_MEM_FLAGS shows them.",
            .severity = Severity::kMinor);

class SubBufferLifetime : public MemoryTest {
  Axis<Backing> backing{this, "backing", {kPlain, kAllocHost, kUseHost}};
  Axis<bool> parent_first{this, "released", {{"parent_first", true}, {"parent_last", false}}};

  void run() override {
    Tracked& parent = tracked(3 * alignment(), *backing);
    Tracked& part = sub_buffer(parent, alignment(), alignment() + 1);
    stir(part);

    (*parent_first ? parent : part).buffer = cl::Buffer();
    queue().finish();
    tracked(parent.size(), *backing);  // Likely to take the storage, if that was freed.

    const Tracked& survivor = *parent_first ? part : parent;
    stir(survivor);
    expect_equal(load(survivor, Route::kTransfer), survivor.expected);
  }
};
OCLTST_TEST(SubBufferLifetime, .rule =
                                   "OpenCL API, section 5.5.1: a buffer and its sub-buffer may be released "
                                   "in either order, and the one that is left keeps its contents.");

}  // namespace
}  // namespace ocltst::memory
