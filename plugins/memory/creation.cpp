#include "memory_test.hpp"

namespace ocltst::memory {
namespace {

class HostPointerFlags : public MemoryTest {
  Axis<Backing> backing{this, "backing", all_backings()};
  Axis<cl_mem_flags> access{this,
                            "access",
                            {{"default", 0},
                             {"read_write", CL_MEM_READ_WRITE},
                             {"read_only", CL_MEM_READ_ONLY},
                             {"write_only", CL_MEM_WRITE_ONLY}}};
  Axis<size_t> size{this, "size", {1, 4099}};

  void run() override {
    const Tracked& target = tracked(*size, *backing, *access);
    for (const Route host_route : {Route::kTransfer, Route::kMap, Route::kCopy}) {
      if (*access != CL_MEM_WRITE_ONLY) {
        expect_equal(load(target, Route::kKernel), target.expected, "what a kernel reads");
      }
      if (*access != CL_MEM_READ_ONLY) store(target, Route::kKernel);
      expect_equal(load(target, host_route), target.expected, "what the host reads");
      store(target, host_route);
    }
    expect_contents(target);
  }
};
OCLTST_TEST(HostPointerFlags,
            .rule =
                "OpenCL API, section 5.2.1: kernels and the host see the same bytes of a buffer, whichever "
                "flags chose its storage. The access flags bind only kernels.");

class HostAccessFlags : public MemoryTest {
  Axis<cl_mem_flags> access{this,
                            "access",
                            {{"host_read_only", CL_MEM_HOST_READ_ONLY},
                             {"host_write_only", CL_MEM_HOST_WRITE_ONLY},
                             {"host_no_access", CL_MEM_HOST_NO_ACCESS}}};
  Axis<Backing> backing{this, "backing", {kCopyHost, kUseHost}};
  Axis<Route> route{this, "route", kRoutes};

  void run() override {
    require_version(1, 2);
    const Tracked& target = tracked(1001, *backing, *access);
    const auto route_if = [&](cl_mem_flags allowing) {
      return *access == allowing || *route == Route::kKernel ? *route : Route::kCopy;
    };
    const Route out = route_if(CL_MEM_HOST_READ_ONLY);
    expect_equal(load(target, out), target.expected, "the first contents");

    store(target, route_if(CL_MEM_HOST_WRITE_ONLY));
    const Bytes pattern = random_bytes(4);
    fill(target.buffer, pattern, 5, 100);

    repeat_into(target.expected.subspan(20, 400), pattern);
    expect_equal(load(target, out), target.expected, "the new contents");
  }
};
OCLTST_TEST(HostAccessFlags,
            .rule =
                "OpenCL API, section 5.2.1: a CL_MEM_HOST_ flag restricts only the host's reads, writes and "
                "maps. The other direction, copies, fills and kernels still work.");

class BufferQueries : public MemoryTest {
  Axis<Backing> backing{this, "backing", all_backings()};

  void run() override {
    require_version(1, 1);
    const Tracked& target = tracked(1001, *backing, CL_MEM_READ_ONLY);
    const cl::Buffer& buffer = target.buffer;
    const Tracked* parent = target.parent;
    expect_constant("mem_object_type", buffer.getInfo<CL_MEM_TYPE>(), CL_MEM_OBJECT_BUFFER, "CL_MEM_TYPE");
    expect_equal(buffer.getInfo<CL_MEM_SIZE>(), target.size(), "CL_MEM_SIZE");
    expect_equal(buffer.getInfo<CL_MEM_FLAGS>(), CL_MEM_READ_ONLY | backing->flags, "CL_MEM_FLAGS");
    expect_equal(buffer.getInfo<CL_MEM_CONTEXT>()(), context()(), "CL_MEM_CONTEXT");
    expect_equal(buffer.getInfo<CL_MEM_OFFSET>(),
                 parent ? target.expected.data() - parent->expected.data() : 0, "CL_MEM_OFFSET");
    expect_equal(buffer.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>()(), parent ? parent->buffer() : nullptr,
                 "CL_MEM_ASSOCIATED_MEMOBJECT");
    expect_equal(buffer.getInfo<CL_MEM_HOST_PTR>(), target.host_pointer, "CL_MEM_HOST_PTR");
    // With system SVM, any host pointer may count as an SVM pointer.
    if (has_version(2, 0) && !target.host_pointer) {
      expect_equal(buffer.getInfo<CL_MEM_USES_SVM_POINTER>(), CL_FALSE, "CL_MEM_USES_SVM_POINTER");
    }
  }
};
OCLTST_TEST(BufferQueries,
            .rule =
                "OpenCL API, section 5.5.6: clGetMemObjectInfo gives the type, size, flags, context, offset "
                "and parent that a buffer was made with. CL_MEM_HOST_PTR is the pointer given with "
                "CL_MEM_USE_HOST_PTR, plus a sub-buffer's origin, and otherwise NULL.",
            .severity = Severity::kMinor);

class BufferProperties : public MemoryTest {
  Axis<bool> list{this, "list", {false, true}};

  void run() override {
    require_version(3, 0);
    Bytes values = random_bytes(333);
    const cl_mem_properties empty_list[] = {0};

    const cl::Buffer buffer(OCLTST_CREATE(clCreateBufferWithProperties, context()(),
                                          *list ? empty_list : nullptr, CL_MEM_COPY_HOST_PTR, values.size(),
                                          values.data()));

    expect_equal(read(buffer, 0, values.size()), values);
    set_severity(Severity::kMinor);
    size_t size = poisoned<size_t>(1)[0];
    OCLTST_CHECK(clGetMemObjectInfo(buffer(), CL_MEM_PROPERTIES, 0, nullptr, &size));
    expect_equal(size, *list ? sizeof(empty_list) : 0, "the size of CL_MEM_PROPERTIES");
    if (!*list) return;
    auto properties = poisoned<cl_mem_properties>(1);
    OCLTST_CHECK(clGetMemObjectInfo(buffer(), CL_MEM_PROPERTIES, size, properties.data(), nullptr));
    expect_all(properties, 0, "CL_MEM_PROPERTIES");
  }
};
OCLTST_TEST(BufferProperties, .rule =
                                  "OpenCL API, section 5.5.6: CL_MEM_PROPERTIES is the list that the buffer "
                                  "was made with, and is empty if it was made with none.");

// An allocator hands out again what was released.
class ManyBuffers : public MemoryTest {
  Axis<Backing> backing{this, "backing", {kPlain, kCopyHost, kAllocHost}};

  void run() override {
    std::vector<Tracked*> alive(200);
    for (Tracked*& each : alive) each = &tracked(rng().between<size_t>(1, 3000), *backing);
    for (size_t i = 0; i < alive.size(); i += 2) alive[i]->buffer = cl::Buffer();
    for (size_t i = 0; i < alive.size(); i += 2)
      alive[i] = &tracked(rng().between<size_t>(1, 3000), *backing);

    for (size_t i = 0; i < alive.size(); ++i) expect_contents(*alive[i], fmt::format("buffer {}", i));
  }
};
OCLTST_TEST(ManyBuffers, .rule =
                             "OpenCL API, section 5.2.1: each buffer has storage of its own, so buffers that "
                             "are alive together share no byte.");

}  // namespace
}  // namespace ocltst::memory
