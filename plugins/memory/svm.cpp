// Every test here follows "Shared Virtual Memory", and names the function whose text it checks.
#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>

#include "svm_test.hpp"

namespace ocltst::memory {
namespace {

class SvmAlignment : public SvmTest {
  Axis<SvmKind> kind{this, "kind", kAllocatedKinds};
  Axis<cl_uint> asked{this, "alignment", {0, 2, 16, 64, 128}};

  void run() override {
    const cl_uint largest = has_feature("__opencl_c_int64") ? sizeof(cl_long16) : sizeof(cl_int16);
    require(*asked <= largest, "the device has no type that large");
    for (const size_t size : {1, 3, 129, 4097, 7, 1}) {
      const auto address = reinterpret_cast<uintptr_t>(allocate(*kind, size, *asked).data);
      expect_equal(address % (*asked == 0 ? largest : *asked), 0, "the address modulo the alignment");
    }
  }
};
OCLTST_TEST(SvmAlignment, .rule =
                              "OpenCL API, section 5.6.1: clSVMAlloc aligns the memory as asked, and for an "
                              "alignment of 0 to the device's largest type.");

class SvmRangeTest : public SvmTest {
 protected:
  Axis<SvmKind> kind{this, "kind", kSvmKinds};
  Axis<Range> range{this, "range", kRanges};
};

class SvmKernel : public SvmRangeTest {
  void run() override {
    Svm& svm = tracked_svm(*kind, range->total);
    const auto expected = std::span(svm.expected).subspan(range->offset, range->size);
    for (const cl_map_flags flags : {CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION}) {
      stir_svm(svm, range->offset, range->size);

      on_host(svm, flags, range->offset, range->size, [&](std::span<uint8_t> bytes) {
        if (flags == CL_MAP_WRITE) expect_equal(bytes, expected, "what the kernel wrote");
        stir_on_host(expected);
        std::ranges::copy(expected, bytes.begin());
      });
    }
    stir_svm(svm, 0, svm.size);
    expect_svm(svm);
  }
};
OCLTST_TEST(
    SvmKernel,
    .rule =
        "OpenCL API, section 5.6.1: a kernel's argument and a map may be any place in an SVM allocation, and "
        "the host and the kernel see each other's changes once they have synchronised.");

class SvmCopy : public SvmRangeTest {
  void run() override {
    const size_t size = range->size;
    Svm& source = tracked_svm(*kind, range->total);
    Svm& target = tracked_svm(*kind, range->total);
    const size_t to = range->total - range->offset - size;
    const Bytes& values = hold(random_bytes(size));
    Bytes& between = hold(poisoned(size));
    Bytes& host = hold(poisoned(size + 2 * kMargin));

    copy(source.data + range->offset, values.data(), size, CL_FALSE);
    copy(target.data + to, source.data + range->offset, size, CL_FALSE);
    copy(between.data(), target.data + to, size, CL_TRUE);
    expect_equal(between, values, "the host's memory, after a copy from SVM");
    copy(&host[kMargin], between.data(), size, CL_TRUE);
    expect_equal(host, with_margins(values), "the host's memory, after a copy within it");

    std::ranges::copy(values, &source.expected[range->offset]);
    std::ranges::copy(values, &target.expected[to]);
    expect_svm(source, "the SVM that was copied to from the host");
    expect_svm(target, "the SVM that was copied to from SVM");
  }

  void copy(void* to, const void* from, size_t size, cl_bool blocking) {
    OCLTST_CHECK(clEnqueueSVMMemcpy(queue()(), blocking, to, from, size, 0, nullptr, nullptr));
  }
};
OCLTST_TEST(SvmCopy, .rule =
                         "OpenCL API, section 5.6.1: clEnqueueSVMMemcpy copies exactly its bytes, and either "
                         "side may be SVM or ordinary host memory.");

class SvmFill : public SvmTest {
  Axis<SvmKind> kind{this, "kind", kSvmKinds};
  Axis<size_t> pattern_size{this, "pattern", {1, 2, 4, 8, 16, 32, 64, 128}};

  void run() override {
    Svm& svm = tracked_svm(*kind, 42 * *pattern_size);
    const size_t offset = -reinterpret_cast<uintptr_t>(svm.data) % *pattern_size + 3 * *pattern_size;
    const size_t size = 37 * *pattern_size;
    Bytes& pattern = hold(random_bytes(*pattern_size));
    repeat_into(std::span(svm.expected).subspan(offset, size), pattern);

    OCLTST_CHECK(clEnqueueSVMMemFill(queue()(), svm.data + offset, pattern.data(), pattern.size(), size, 0,
                                     nullptr, nullptr));
    std::ranges::fill(pattern, kPoison);

    expect_svm(svm);
  }
};
OCLTST_TEST(SvmFill, .rule =
                         "OpenCL API, section 5.6.1: clEnqueueSVMMemFill writes its pattern over exactly the "
                         "given range. The pattern's memory may be reused once the call returns.");

class SvmLinkedList : public SvmTest {
  Axis<SvmKind> kind{this, "kind", kSvmKinds};

  struct Node {
    Node* next;
    cl_uint value;
    cl_uint sum;
  };
  static constexpr size_t kNodes = 64;

  void run() override {
    const Svm* halves[] = {&allocate(*kind, kNodes / 2 * sizeof(Node)),
                           &allocate(*kind, kNodes / 2 * sizeof(Node))};
    const auto node = [&](size_t i) {
      return i < kNodes ? reinterpret_cast<Node*>(halves[i % 2]->data) + i / 2 : nullptr;
    };
    const auto with_each_node = [&](cl_map_flags flags, const std::function<void(size_t)>& use) {
      for (size_t half = 0; half < 2; ++half) {
        on_host(*halves[half], flags, 0, halves[half]->size, [&](auto) {
          for (size_t i = half; i < kNodes; i += 2) use(i);
        });
      }
    };
    auto values = random_values<cl_uint>(kNodes);
    with_each_node(CL_MAP_WRITE, [&](size_t i) { *node(i) = {node(i + 1), values[i], 0}; });

    const cl::Kernel walk = kernel("svm_list.cl", "sum_and_reverse", newest_c_option());
    if (halves[1]->owner) {
      OCLTST_CHECK(
          clSetKernelExecInfo(walk(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void*), &halves[1]->data));
    }
    launch(walk, 1, node(0));

    std::partial_sum(values.begin(), values.end(), values.begin());
    with_each_node(CL_MAP_READ, [&](size_t i) {
      expect_equal(node(i)->sum, values[i], fmt::format("the sum in node {}", i));
      expect_equal(node(i)->next, i == 0 ? nullptr : node(i - 1), fmt::format("the pointer in node {}", i));
    });
  }
};
OCLTST_TEST(SvmLinkedList,
            .rule =
                "OpenCL API, section 5.6: an SVM pointer means the same to the host and to a kernel, which "
                "may follow it into any allocation that is an argument or that clSetKernelExecInfo lists.");

class SvmAsBuffer : public SvmTest {
  Axis<SvmKind> kind{this, "kind", kAllocatedKinds};
  Axis<Route> route{this, "route", kRoutes};

  void run() override {
    Svm& svm = tracked_svm(*kind, 4099);
    const Tracked& view = buffer_over(svm);

    stir_svm(svm, 0, svm.size);
    expect_equal(load(view, *route), view.expected, "the buffer, after a kernel changed the SVM");
    store(view, *route);
    expect_svm(svm, "the SVM, after a store to the buffer");
  }
};
OCLTST_TEST(SvmAsBuffer, .rule =
                             "OpenCL API, section 5.2.1: a buffer made with CL_MEM_USE_HOST_PTR from a "
                             "pointer of clSVMAlloc has that memory as its storage.");

class SvmBufferQueries : public SvmTest {
  Axis<SvmKind> kind{this, "kind", kAllocatedKinds};
  Axis<bool> sub{this, "object", {{"buffer", false}, {"sub_buffer", true}}};

  void run() override {
    const Tracked& view = buffer_over(tracked_svm(*kind, 2 * alignment()));
    const Tracked& asked = *sub ? sub_buffer(view, alignment(), 10) : view;
    expect_equal(asked.buffer.getInfo<CL_MEM_HOST_PTR>(), asked.host_pointer, "CL_MEM_HOST_PTR");
    expect_equal(asked.buffer.getInfo<CL_MEM_USES_SVM_POINTER>(), CL_TRUE, "CL_MEM_USES_SVM_POINTER");
  }
};
OCLTST_TEST(SvmBufferQueries,
            .rule =
                "OpenCL API, section 5.5.6: for a buffer over SVM, and for its sub-buffers, "
                "CL_MEM_USES_SVM_POINTER is CL_TRUE and CL_MEM_HOST_PTR points into that memory.",
            .severity = Severity::kMinor);

class SvmMigrate : public SvmTest {
  Axis<SvmKind> kind{this, "kind", kAllocatedKinds};
  Axis<cl_mem_migration_flags> flags{
      this, "flags", {{"to_device", 0}, {"to_host", CL_MIGRATE_MEM_OBJECT_HOST}}};
  Axis<bool> with_sizes{this, "sizes", {true, false}};

  void run() override {
    require_version(2, 1);
    Svm* both[] = {&tracked_svm(*kind, 9001), &tracked_svm(*kind, 333)};
    const void* pointers[] = {both[0]->data + (*with_sizes ? 4001 : 0), both[1]->data};
    const size_t sizes[] = {777, 0};
    stir_svm(*both[0], 0, both[0]->size);

    OCLTST_CHECK(clEnqueueSVMMigrateMem(queue()(), 2, pointers, *with_sizes ? sizes : nullptr, *flags, 0,
                                        nullptr, nullptr));

    for (Svm* each : both) {
      stir_svm(*each, 0, each->size);
      expect_svm(*each);
    }
  }
};
OCLTST_TEST(SvmMigrate, .rule =
                            "OpenCL API, section 5.6.1: clEnqueueSVMMigrateMem keeps the contents. A size of "
                            "0, or no list of sizes, means the whole allocation.");

class SvmEnqueueFree : public SvmTest {
  Axis<SvmKind> kind{this, "kind", kAllocatedKinds};
  Axis<bool> callback{this, "callback", {true, false}};

  struct Freed {
    std::vector<void*> pointers;
    cl_command_queue queue = nullptr;
  };

  static void CL_CALLBACK note(cl_command_queue queue, cl_uint count, void** pointers, void* data) {
    auto& freed = *static_cast<Freed*>(data);
    freed.pointers.insert(freed.pointers.end(), pointers, pointers + count);
    freed.queue = queue;
  }

  void run() override {
    Svm* both[] = {&tracked_svm(*kind, 9001), &tracked_svm(*kind, 1)};
    Bytes& host = hold(poisoned(both[0]->size));
    Freed& freed = hold(Freed{});
    auto& list = hold(std::vector<void*>{both[0]->data, both[1]->data});
    cl::Event done;

    OCLTST_CHECK(clEnqueueSVMMemcpy(queue()(), CL_FALSE, host.data(), both[0]->data, host.size(), 0, nullptr,
                                    nullptr));
    OCLTST_CHECK(
        clEnqueueSVMFree(queue()(), 2, list.data(), *callback ? note : nullptr, &freed, 0, nullptr, &done()));
    const std::vector<void*> given = list;
    std::ranges::fill(list, nullptr);
    if (!*callback) std::ignore = std::pair(both[0]->owner.release(), both[1]->owner.release());
    done.wait();

    expect_equal(host, both[0]->expected, "the copy before the free");
    set_severity(Severity::kMinor);
    expect_constant("command_type", done.getInfo<CL_EVENT_COMMAND_TYPE>(), CL_COMMAND_SVM_FREE,
                    "CL_EVENT_COMMAND_TYPE");
    set_severity(Severity::kDefault);
    if (!*callback) return;
    expect(freed.pointers == given, "the callback is given each pointer, once");
    expect_equal(freed.queue, queue()(), "the callback's queue");
    expect_svm(*both[0], "the memory that the callback kept");
  }
};
OCLTST_TEST(SvmEnqueueFree,
            .rule =
                "OpenCL API, section 5.6.1: clEnqueueSVMFree runs in its queue's order, keeps its own copy "
                "of the list of pointers, and leaves the freeing to the callback if there is one.");

class SvmAtomics : public SvmTest {
  void run() override {
    constexpr cl_uint kRounds = 4000;
    auto* shared = reinterpret_cast<cl_uint*>(allocate(kAtomics, sizeof(cl_uint)).data);
    require_feature("__opencl_c_atomic_scope_all_devices");
    const std::atomic_ref counter(*shared);
    counter = 0;

    const cl::Event done =
        launch(kernel("svm_atomics.cl", "count_up", newest_c_option()), kWorkItems, shared, kRounds);
    queue().flush();
    cl_uint by_host = 0;
    // The host stops at a bound, since its updates may starve the device's.
    while (by_host < 1000 * kRounds && done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) {
      if (counter == 0) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
        continue;
      }
      for (cl_uint i = 0; i < kRounds; ++i, ++by_host) ++counter;
    }
    done.wait();

    expect_equal(counter.load(), kWorkItems * kRounds + by_host);
  }
};
OCLTST_TEST(SvmAtomics, .rule =
                            "OpenCL API, section 5.6.1: with CL_MEM_SVM_ATOMICS, the host and a running "
                            "kernel lose none of each other's atomic updates.");

}  // namespace
}  // namespace ocltst::memory
