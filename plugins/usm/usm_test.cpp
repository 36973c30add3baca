#include "usm_test.hpp"

#include <algorithm>
#include <cstring>

namespace ocltst::usm {

void stir_on_host(const uint8_t* from, uint8_t* to, size_t words) {
  for (size_t i = 0; i < words; ++i) {
    cl_uint word = 0;
    std::memcpy(&word, from + i * kWord, kWord);
    word = word * 5 + i;
    std::memcpy(to + i * kWord, &word, kWord);
  }
}

Memory& UsmTest::memory(const Kind& kind, size_t size, cl_uint alignment, const Properties& properties) {
  Memory& made = hold(Memory{kind.type != CL_MEM_TYPE_DEVICE_INTEL,
                             api.allocate(kind, size, alignment, properties), random_bytes(size)});
  if (made.host_may_touch) {
    std::ranges::copy(made.expected, made.data);
  } else {
    api.copy.checked(queue()(), CL_TRUE, made.data, made.expected.data(), size, 0, nullptr, nullptr);
  }
  return made;
}

void UsmTest::expect_memory(const Memory& memory, std::string_view what, Where where) {
  Bytes& actual = hold(poisoned(memory.expected.size()));
  if (memory.host_may_touch) {
    std::copy_n(memory.data, actual.size(), actual.begin());
  } else {
    api.copy.checked(queue()(), CL_TRUE, actual.data(), memory.data, actual.size(), 0, nullptr, nullptr,
                     where);
  }
  expect_equal(actual, memory.expected, what, where);
}

cl::Kernel& UsmTest::kernel_on(const char* name, std::initializer_list<const void*> pointers) {
  cl::Kernel& made = hold(kernel("usm.cl", name));
  cl_uint index = 0;
  for (const void* pointer : pointers) api.set_argument.checked(made(), index++, pointer);
  return made;
}

cl::Event UsmTest::start(const cl::Kernel& ready, size_t work_items) {
  cl::Event event;
  queue().enqueueNDRangeKernel(ready, cl::NullRange, work_items, cl::NullRange, nullptr, &event);
  return event;
}

}  // namespace ocltst::usm
