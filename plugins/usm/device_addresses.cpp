// cl_ext_buffer_device_address, as "Creating Buffer Objects" and "Setting Kernel Arguments" describe it.
#include <ocltst/hostapi/answers.hpp>

#include "usm_test.hpp"

namespace ocltst::usm {
namespace {

struct Storage {
  const char* label;
  cl_mem_flags flags;
};
constexpr Storage kStorages[] = {{"plain", 0},
                                 {"copy_host_ptr", CL_MEM_COPY_HOST_PTR},
                                 {"alloc_host_ptr", CL_MEM_ALLOC_HOST_PTR},
                                 {"use_host_ptr", CL_MEM_USE_HOST_PTR}};

struct Addressed {
  cl::Buffer buffer;
  DeviceAddress address;
  Bytes expected;
};

class DeviceAddressTest : public UsmTest {
 protected:
  void open() override { require_extension(kDeviceAddresses); }

  // With random contents.
  Addressed addressed(cl_mem_flags flags = 0, size_t size = kSize) {
    const Bytes contents = random_bytes(size);
    const bool takes_pointer = flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR);
    const cl::Buffer buffer =
        api.addressed_buffer(size, flags, takes_pointer ? hold(contents).data() : nullptr);
    const DeviceAddress address = api.address_of(buffer);
    if (!takes_pointer) write(buffer, contents);
    return {buffer, address, contents};
  }

  void expect_contents(const Addressed& each, std::string_view what, Where where = Where::current()) {
    expect_equal(read(each.buffer, 0, each.expected.size()), each.expected, what, where);
  }

  // What a kernel sees of an argument that `set` gives it.
  template <class Set>
  DeviceAddress seen_by_kernel(Set set) {
    const auto seen = poisoned_buffer<cl_ulong>(1);
    cl::Kernel address_of = kernel("usm.cl", "address_of");
    set(address_of);
    address_of.setArg(1, seen);
    start(address_of, 1);
    return read(seen)[0];
  }
  DeviceAddress seen_by_kernel(const cl::Buffer& buffer) {
    return seen_by_kernel([&](cl::Kernel& address_of) { address_of.setArg(0, buffer); });
  }
};

class FixedDeviceAddress : public DeviceAddressTest {
  Axis<Storage> storage{this, "storage", kStorages};

  void run() override {
    const Addressed made = addressed(storage->flags);
    const auto expect_unmoved = [&](std::string_view when) {
      expect_equal(api.address_of(made.buffer), made.address, fmt::format("the queried address {}", when));
      expect_equal(seen_by_kernel(made.buffer), made.address,
                   fmt::format("the address in a kernel {}", when));
    };
    expect(made.address != 0, "the address is not NULL");
    expect_unmoved("at first");

    const std::vector<cl::Memory> list{made.buffer};
    queue().enqueueMigrateMemObjects(list, CL_MIGRATE_MEM_OBJECT_HOST);
    queue().finish();
    const Addressed other = addressed(storage->flags);
    expect(other.address >= made.address + kSize || made.address >= other.address + kSize,
           fmt::format("two buffers at {:#x} and {:#x} do not overlap", made.address, other.address));
    expect_unmoved("after a migration to the host");
    queue().enqueueUnmapMemObject(made.buffer,
                                  queue().enqueueMapBuffer(made.buffer, CL_TRUE, CL_MAP_WRITE, 0, kSize));
    expect_unmoved("after a map");
    expect_contents(made, "the contents");
  }
};
OCLTST_TEST(FixedDeviceAddress,
            .rule =
                "OpenCL API, section 5.2.1: a buffer with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT has one device "
                "address for its lifetime, which is the one that kernels see.");

class DeviceAddressProperty : public DeviceAddressTest {
  void run() override {
    const cl::Buffer buffer = api.addressed_buffer(kSize);
    hostapi::expect_answer<cl_mem_properties>(
        *this, "CL_MEM_PROPERTIES", std::bind_front(clGetMemObjectInfo, buffer(), CL_MEM_PROPERTIES),
        {kPrivateAddress, CL_TRUE, 0});
  }
};
OCLTST_TEST(DeviceAddressProperty,
            .rule =
                "OpenCL API, section 5.5.6: CL_MEM_PROPERTIES is the list that the buffer was made with, so "
                "it has CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT.",
            .severity = Severity::kMinor);

class DeviceAddressOfSubBuffer : public DeviceAddressTest {
  void run() override {
    const cl_buffer_region range{device().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8, kSize};
    Addressed parent = addressed(0, range.origin + range.size);
    const cl::Buffer part = parent.buffer.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &range);
    expect_equal(seen_by_kernel(part), parent.address + range.origin, "the sub-buffer's address in a kernel");
  }
};
OCLTST_TEST(
    DeviceAddressOfSubBuffer,
    .rule = "OpenCL API, section 5.2.1: a sub-buffer's device address is its parent's plus its origin.");

class DeviceAddressOfSvm : public DeviceAddressTest {
  void run() override {
    uint8_t* const svm = allocate_svm(kSize).get();
    const cl::Buffer buffer = api.addressed_buffer(kSize, CL_MEM_USE_HOST_PTR, svm);
    expect_equal(api.address_of(buffer), reinterpret_cast<uintptr_t>(svm), "the queried address");
    expect_equal(seen_by_kernel(buffer), reinterpret_cast<uintptr_t>(svm), "the address in a kernel");
  }
};
OCLTST_TEST(DeviceAddressOfSvm, .rule =
                                    "OpenCL API, section 5.2.1: a buffer with a device address that has SVM "
                                    "as its storage has that memory's address.");

class DeviceAddressArgument : public DeviceAddressTest {
  Axis<Storage> storage{this, "storage", kStorages};
  Axis<size_t> offset{this, "at", {{"start", 0}, {"inside", 3 * kWord}}};

  void run() override {
    constexpr size_t kWords = 200;
    Addressed from = addressed(storage->flags);
    Addressed to = addressed(storage->flags);
    const cl::Kernel stir = kernel("usm.cl", "stir");
    api.set_address.checked(stir(), 0, from.address + *offset);
    api.set_address.checked(stir(), 1, to.address + 2 * *offset);
    for (const char* what : {"the target", "the target, once the source was written again"}) {
      start(stir, kWords);
      stir_on_host(&from.expected[*offset], &to.expected[2 * *offset], kWords);
      expect_contents(to, what);
      write(from.buffer, from.expected = random_bytes(kSize));
    }
  }
};
OCLTST_TEST(DeviceAddressArgument,
            .rule =
                "OpenCL API, section 5.9.2: clSetKernelArgDevicePointerEXT takes any address within a buffer "
                "that has a device address, and the kernel then works on that buffer's contents.");

class DeviceAddressOfNothing : public DeviceAddressTest {
  Axis<DeviceAddress> address{this, "address", {{"null", 0}, {"wild", 0x1230}}};

  void run() override {
    expect_equal(
        seen_by_kernel([&](cl::Kernel& address_of) { api.set_address.checked(address_of(), 0, *address); }),
        *address, "the address in the kernel");
  }
};
OCLTST_TEST(DeviceAddressOfNothing,
            .rule =
                "OpenCL API, section 5.9.2: clSetKernelArgDevicePointerEXT takes an invalid pointer too, as "
                "long as the kernel does not dereference it.");

class DeviceAddressIndirect : public DeviceAddressTest {
  Axis<Storage> storage{this, "storage", kStorages};

  void run() override {
    require(device().getInfo<CL_DEVICE_ADDRESS_BITS>() == 64, "the device's addresses are not of 64 bits");
    std::vector<Addressed> targets;
    std::vector<DeviceAddress> bases;
    std::vector<DeviceAddress> inside;
    for (const size_t offset : {0 * kWord, 5 * kWord, 10 * kWord}) {
      Addressed& each = targets.emplace_back(addressed(storage->flags));
      bases.push_back(each.address);
      inside.push_back(each.address + offset);
      stir_on_host(&each.expected[offset], &each.expected[offset], 100);
    }
    const cl::Kernel follow = kernel("usm.cl", "stir_each");
    OCLTST_CHECK(
        clSetKernelExecInfo(follow(), kDevicePointers, bases.size() * sizeof(DeviceAddress), bases.data()));

    const auto links = buffer_from(inside);
    launch(follow, {.global = {100, 3}}, links);
    for (size_t i = 0; i < targets.size(); ++i) expect_contents(targets[i], fmt::format("buffer {}", i + 1));
  }
};
OCLTST_TEST(DeviceAddressIndirect, .rule =
                                       "OpenCL API, section 5.9.2: a kernel may follow addresses into the "
                                       "buffers that CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT lists.");

}  // namespace
}  // namespace ocltst::usm
