#include "svm_test.hpp"

namespace ocltst::memory {

Svm& SvmTest::allocate(const SvmKind& kind, size_t size, cl_uint alignment) {
  require_svm(kind.needs);
  if (kind.needs == kSystem.needs) return hold(Svm{nullptr, hold(poisoned(size)).data(), size, false});

  SvmPointer& owner = allocate_svm(size, CL_MEM_READ_WRITE | kind.flags, alignment);
  uint8_t* const data = owner.get();
  return hold(Svm{std::move(owner), data, size, kind.flags == 0});
}

Svm& SvmTest::tracked_svm(const SvmKind& kind, size_t size) {
  Svm& svm = allocate(kind, size);
  svm.expected = random_bytes(size);
  on_host(svm, CL_MAP_WRITE, 0, size, [&](auto bytes) { std::ranges::copy(svm.expected, bytes.begin()); });
  return svm;
}

Tracked& SvmTest::buffer_over(Svm& svm) {
  queue().finish();
  return hold(
      Tracked{cl::Buffer(context(), CL_MEM_USE_HOST_PTR, svm.size, svm.data), svm.expected, svm.data});
}

void SvmTest::on_host(const Svm& svm, cl_map_flags flags, size_t offset, size_t size,
                      const std::function<void(std::span<uint8_t>)>& use) {
  uint8_t* start = svm.data + offset;
  if (svm.coarse) {
    OCLTST_CHECK(clEnqueueSVMMap(queue()(), CL_TRUE, flags, start, size, 0, nullptr, nullptr));
  } else {
    queue().finish();
  }
  use({start, size});
  if (svm.coarse) OCLTST_CHECK(clEnqueueSVMUnmap(queue()(), start, 0, nullptr, nullptr));
}

void SvmTest::stir_svm(Svm& svm, size_t offset, size_t size) {
  launch(kernel("bytes.cl", "stir"), kWorkItems, svm.data + offset, 0U, 0U, static_cast<cl_uint>(size));
  stir_on_host(std::span(svm.expected).subspan(offset, size));
}

void SvmTest::expect_svm(const Svm& svm, std::string_view what, Where where) {
  on_host(svm, CL_MAP_READ, 0, svm.size, [&](auto bytes) { expect_equal(bytes, svm.expected, what, where); });
}

}  // namespace ocltst::memory
