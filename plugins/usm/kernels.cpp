// "Using Unified Shared Memory with Kernels".
#include <atomic>
#include <cstring>

#include "usm_test.hpp"

namespace ocltst::usm {
namespace {

class PointerArgument : public UsmTest {
  Axis<Kind> kind{this, "kind", kAccessibleKinds};
  Axis<const char*> space{this, "space", {{"global", "stir"}, {"constant", "stir_constant"}}};
  Axis<size_t> offset{this, "at", {{"start", 0}, {"inside", 3 * kWord}}};

  void run() override {
    constexpr size_t kWords = 200;
    const Memory& from = memory(*kind, (kWords + 8) * kWord);
    Memory& to = memory(*kind);
    start(kernel_on(*space, {from.data + *offset, to.data + 2 * *offset}), kWords).wait();
    stir_on_host(&from.expected[*offset], &to.expected[2 * *offset], kWords);
    expect_memory(to, "the target");
    expect_memory(from, "the source");
  }
};
OCLTST_TEST(PointerArgument,
            .rule =
                "cl_intel_unified_shared_memory, section \"Using Unified Shared Memory with Kernels\": a "
                "kernel's argument in global or constant memory may point anywhere into an allocation.");

class AddressTest : public UsmTest {
 protected:
  void expect_seen_as_it_is(const void* pointer) {
    const auto seen = poisoned_buffer<cl_ulong>(1);
    cl::Kernel& address_of = kernel_on("address_of", {pointer});
    address_of.setArg(1, seen);
    start(address_of, 1);
    expect_all(read(seen), reinterpret_cast<uintptr_t>(pointer), "the address that the kernel sees");
  }
};

class SameAddress : public AddressTest {
  Axis<Kind> kind{this, "kind", kAccessibleKinds};

  void run() override { expect_seen_as_it_is(api.allocate(*kind, kSize) + 2 * kWord); }
};
OCLTST_TEST(SameAddress, .rule =
                             "cl_intel_unified_shared_memory, section \"Allocating and Freeing Unified "
                             "Shared Memory\": a pointer to unified "
                             "shared memory has the same value on the host and in a kernel.");

class ForeignPointer : public AddressTest {
  Axis<bool> is_null{this, "pointer", {{"null", true}, {"heap", false}}};

  void run() override {
    require(*is_null || api.has_version(1) || api.capabilities(kSystem) != 0,
            "before version 1.1 of the extension, only its own pointers are valid");
    expect_seen_as_it_is(*is_null ? nullptr : api.allocate(kPlain, kSize));
  }
};
OCLTST_TEST(
    ForeignPointer,
    .rule =
        "cl_intel_unified_shared_memory, section \"Using Unified Shared Memory with Kernels\": NULL is a "
        "valid argument. From version 1.1, or with access to the system's memory, so is any other pointer.");

class ChangeArgument : public UsmTest {
  Axis<Kind> kind{this, "kind", kAllocatedKinds};

  void run() override {
    const Memory& from = memory(*kind);
    Memory* const targets[] = {&memory(*kind), &memory(*kind), &memory(*kind)};
    const auto buffer = poisoned_buffer(kSize);
    cl::Kernel& stir = kernel_on("stir", {from.data});
    cl::UserEvent gate = user_event();
    OCLTST_CHECK(clEnqueueMarkerWithWaitList(queue()(), 1, &gate(), nullptr));
    for (Memory* to : targets) {
      if (to == targets[2]) {
        stir.setArg(1, buffer);
        start(stir, kSize / kWord);
      }
      api.set_argument.checked(stir(), 1, to->data);
      start(stir, kSize / kWord);
      stir_on_host(from.expected.data(), to->expected.data(), kSize / kWord);
    }
    gate.setStatus(CL_COMPLETE);

    expect_equal(read(buffer), targets[0]->expected, "the buffer");
    queue().finish();
    for (size_t i = 0; i < 3; ++i) expect_memory(*targets[i], fmt::format("the target of pointer {}", i + 1));
  }
};
OCLTST_TEST(ChangeArgument, .timeout = kMayHang,
            .rule =
                "cl_intel_unified_shared_memory, section \"Using Unified Shared Memory with Kernels\": a "
                "launch has the pointer that was set when it was enqueued, and an argument may change "
                "between a pointer and a buffer.");

class CloneKeepsPointers : public UsmTest {
  void run() override {
    require_version(2, 1);
    const Memory& from = memory(kOnDevice);
    Memory& to = memory(kOnDevice);
    const Memory& other = memory(kOnDevice);
    const cl::Kernel& original = kernel_on("stir", {from.data, to.data});
    const cl::Kernel clone(OCLTST_CREATE(clCloneKernel, original()));
    api.set_argument.checked(original(), 1, other.data);
    start(clone, kSize / kWord);
    stir_on_host(from.expected.data(), to.expected.data(), kSize / kWord);
    expect_memory(to, "the clone's target");
    expect_memory(other, "the original's new target");
  }
};
OCLTST_TEST(CloneKeepsPointers, .rule =
                                    "OpenCL API, section 5.9.3: a clone of a kernel has the arguments that "
                                    "the original had, and does not follow its later changes.");

class IndirectAccess : public UsmTest {
  Axis<Kind> kind{this, "kind", kAccessibleKinds};
  Axis<bool> by_list{this, "by", {{"list", true}, {"flag", false}}};

  void run() override {
    api.require(*kind);
    const auto links = poisoned_buffer<uintptr_t>(3);
    cl::Kernel& follow = kernel_on("stir_each", {});
    const cl_bool yes = CL_TRUE;
    if (!*by_list) OCLTST_CHECK(clSetKernelExecInfo(follow(), kind->indirect_flag, sizeof(yes), &yes));
    Memory* const targets[] = {&memory(*kind), &memory(*kind), &memory(*kind)};
    std::vector<void*> bases;
    std::vector<uintptr_t> inside;
    for (Memory* each : targets) {
      const size_t offset = inside.size() * 5 * kWord;
      bases.push_back(each->data);
      inside.push_back(reinterpret_cast<uintptr_t>(each->data + offset));
      stir_on_host(&each->expected[offset], &each->expected[offset], 100);
    }
    if (*by_list) {
      OCLTST_CHECK(clSetKernelExecInfo(follow(), CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL,
                                       bases.size() * sizeof(void*), bases.data()));
    }

    write(links, inside);
    launch(follow, {.global = {100, 3}}, links).wait();
    for (size_t i = 0; i < 3; ++i) expect_memory(*targets[i], fmt::format("allocation {}", i + 1));
  }
};
OCLTST_TEST(IndirectAccess,
            .rule =
                "cl_intel_unified_shared_memory, section \"Using Unified Shared Memory with Kernels\": a "
                "kernel may follow pointers into the allocations that clSetKernelExecInfo lists, or into any "
                "of a kind whose flag for indirect access is set.");

class AtomicAccess : public UsmTest {
  Axis<Kind> kind{this, "kind", kAccessibleKinds};

  void run() override {
    constexpr cl_uint kItems = 1 << 14;
    api.require(*kind, CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL);
    Memory& counter = memory(*kind, kWord);
    start(kernel_on("count", {counter.data}), kItems).wait();
    cl_uint sum = 0;
    std::memcpy(&sum, counter.expected.data(), kWord);
    sum += kItems;
    std::memcpy(counter.expected.data(), &sum, kWord);
    expect_memory(counter, "the counter");
  }
};
OCLTST_TEST(
    AtomicAccess,
    .rule =
        "cl_intel_unified_shared_memory, section \"Querying Devices\": with "
        "CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL, a kernel's atomics on that memory lose no update.");

class ConcurrentAccess : public UsmTest {
  Axis<Kind> kind{this, "kind", {kHost, kShared, kCrossDevice, kSystem}};
  Axis<bool> same_word{this, "word", {{"next_word", false}, {"same_word", true}}};

  void run() override {
    constexpr cl_uint kItems = 1 << 18;
    api.require(*kind, CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL);
    api.require(*kind, *same_word ? CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL
                                  : CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL);
    if (*same_word) require_feature("__opencl_c_atomic_scope_all_devices");
    auto* const words = reinterpret_cast<cl_uint*>(api.allocate(*kind, 2 * kWord));
    words[0] = words[1] = 0;
    const cl::Kernel count =
        *same_word ? kernel("with_host.cl", "count", newest_c_option()) : kernel("usm.cl", "count");
    api.set_argument.checked(count(), 0, words);

    const cl::Event event = start(count, kItems);
    queue().flush();
    cl_uint by_host = 0;
    do {
      for (int i = 0; i < 100; ++i, ++by_host) std::atomic_ref(words[*same_word ? 0 : 1])++;
    } while (event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE);
    event.wait();
    expect_equal(words[0], kItems + (*same_word ? by_host : 0), "the kernel's word");
    expect_equal(words[1], *same_word ? 0 : by_host, "the next word");
  }
};
OCLTST_TEST(ConcurrentAccess, .timeout = kMayHang,
            .rule =
                "cl_intel_unified_shared_memory, section \"Querying Devices\": with concurrent access the "
                "host may use an allocation while a kernel does. With concurrent atomic access, they lose "
                "none of each other's updates of one word.");

}  // namespace
}  // namespace ocltst::usm
