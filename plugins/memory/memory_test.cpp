#include "memory_test.hpp"

#include <algorithm>
#include <cstring>

namespace ocltst::memory {

std::vector<Backing> all_backings() {
  std::vector<Backing> all(std::begin(kWholeBackings), std::end(kWholeBackings));
  all.push_back({.label = "sub", .sub_buffer = true});
  all.push_back({.label = "sub_use_host", .flags = CL_MEM_USE_HOST_PTR, .sub_buffer = true});
  return all;
}

void stir_on_host(std::span<uint8_t> bytes) {
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] += 1 + i % 251;
}

void repeat_into(std::span<uint8_t> bytes, const Bytes& pattern) {
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = pattern[i % pattern.size()];
}

Bytes with_margins(std::span<const uint8_t> bytes) {
  Bytes padded = poisoned(bytes.size() + 2 * kMargin);
  std::ranges::copy(bytes, padded.begin() + kMargin);
  return padded;
}

Tracked& MemoryTest::tracked(size_t size, const Backing& backing, cl_mem_flags flags) {
  if (!backing.sub_buffer) return whole_buffer(size, backing, flags);
  const size_t origin = 3 * alignment();
  return sub_buffer(whole_buffer(origin + size + 77, backing, flags), origin, size);
}

Tracked& MemoryTest::whole_buffer(size_t size, const Backing& backing, cl_mem_flags flags) {
  Bytes& contents = hold(random_bytes(size));
  uint8_t* given = nullptr;
  if (backing.flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) {
    given = hold(poisoned(size + 2 * kPage)).data();
    given += -reinterpret_cast<uintptr_t>(given) % kPage + backing.misalignment;
    std::ranges::copy(contents, given);
  }
  Tracked& made = hold(Tracked{cl::Buffer(context(), flags | backing.flags, size, given), contents});
  if (backing.flags & CL_MEM_USE_HOST_PTR) {
    made.host_pointer = given;
  } else if (given) {
    std::memset(given, kPoison, size);  // The driver must have taken its copy by now.
  } else {
    write(made.buffer, contents);
  }
  return made;
}

Tracked& MemoryTest::sub_buffer(const Tracked& parent, size_t origin, size_t size, cl_mem_flags flags) {
  require_version(1, 1);
  const cl_buffer_region region{origin, size};
  const cl::Buffer made(
      OCLTST_CREATE(clCreateSubBuffer, parent.buffer(), flags, CL_BUFFER_CREATE_TYPE_REGION, &region));
  return hold(Tracked{made, parent.expected.subspan(origin, size),
                      parent.host_pointer ? parent.host_pointer + origin : nullptr, &parent});
}

void MemoryTest::stir(const Tracked& target) {
  launch(kernel("bytes.cl", "stir"), kWorkItems, target.buffer, 0U, 0U, static_cast<cl_uint>(target.size()));
  stir_on_host(target.expected);
}

Mapping MemoryTest::map(const cl::Buffer& buffer, cl_map_flags flags, size_t offset, size_t size) {
  if (flags & CL_MAP_WRITE_INVALIDATE_REGION) require_version(1, 2);
  return {queue(), buffer, queue().enqueueMapBuffer(buffer, CL_TRUE, flags, offset, size)};
}

void MemoryTest::copy_all(const cl::Buffer& from, const cl::Buffer& to, size_t size, Route route) {
  if (route == Route::kKernel) {
    launch(kernel("bytes.cl", "copy"), kWorkItems, from, to, static_cast<cl_uint>(size));
  } else {
    queue().enqueueCopyBuffer(from, to, 0, 0, size);
  }
}

void MemoryTest::store(const Tracked& target, Route route) {
  const size_t size = target.size();
  const Bytes values = random_bytes(size);
  std::ranges::copy(values, target.expected.begin());
  if (route == Route::kTransfer) {
    write(target.buffer, values);
  } else if (route == Route::kRectangle) {
    require_version(1, 1);
    queue().enqueueWriteBufferRect(target.buffer, CL_TRUE, {}, {}, {size, 1, 1}, 0, 0, 0, 0, values.data());
  } else if (route == Route::kMap) {
    Mapping mapped = map(target.buffer, CL_MAP_WRITE, 0, size);
    std::ranges::copy(values, mapped.data());
    mapped.unmap();
  } else {
    copy_all(hold(buffer_from(values)), target.buffer, size, route);
  }
}

Bytes MemoryTest::load(const Tracked& source, Route route) {
  const size_t size = source.size();
  if (route == Route::kTransfer) return read(source.buffer, 0, size);
  Bytes values = poisoned(size);
  if (route == Route::kRectangle) {
    require_version(1, 1);
    queue().enqueueReadBufferRect(source.buffer, CL_TRUE, {}, {}, {size, 1, 1}, 0, 0, 0, 0, values.data());
  } else if (route == Route::kMap) {
    Mapping mapped = map(source.buffer, CL_MAP_READ, 0, size);
    std::copy_n(mapped.data(), size, values.begin());
    mapped.unmap();
  } else {
    const auto copy = buffer_from(values);
    copy_all(source.buffer, copy, size, route);
    values = read(copy);
  }
  return values;
}

void MemoryTest::expect_contents(const Tracked& target, std::string_view what, Where where) {
  expect_equal(read(target.buffer, 0, target.size(), where), target.expected, what, where);
  if (target.parent) expect_contents(*target.parent, fmt::format("the parent of {}", what), where);
}

}  // namespace ocltst::memory
