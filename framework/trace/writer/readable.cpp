#include "readable.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <ocltst/api/value_types.hpp>
#include <ocltst/trace/format/trace_format.hpp>

namespace ocltst::trace {
namespace {

bool can_read(uint64_t address) {
  char byte = 0;
  const iovec to{&byte, 1};
  const iovec from{reinterpret_cast<void*>(address), 1};
  // A sandbox may forbid the question, which says nothing against the address.
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1 || errno != EFAULT;
}

}  // namespace

size_t ReadableMemory::readable_size(uint64_t address, size_t size) {
  size_t checked = 0;
  while (checked < size) {
    const uint64_t page = (address + checked) / page_size;
    uint64_t& known = known_[page % known_.size()];
    if (known != ~page && !can_read(address + checked)) break;
    known = ~page;
    checked = (page + 1) * page_size - address;
  }
  return std::min(checked, size);
}

std::string_view ReadableMemory::string(uint64_t address) {
  size_t size = 0;
  while (size < max_argument_size) {
    const std::string_view rest = bytes(address + size, page_size - (address + size) % page_size);
    const size_t length = rest.empty() ? 0 : strnlen(rest.data(), rest.size());
    size += length;
    if (length < rest.size() || rest.empty()) break;
  }
  return {reinterpret_cast<const char*>(address), std::min(size, max_argument_size)};
}

std::string_view ReadableMemory::property_list(uint64_t address) {
  constexpr size_t longest = 65536;
  size_t size = 0;
  uint64_t word = 0;
  const auto take = [&] {
    const std::string_view next = bytes(address + size, sizeof word);
    if (next.size() < sizeof word || size == longest) return false;
    std::memcpy(&word, next.data(), sizeof word);
    size += sizeof word;
    return true;
  };
  while (take() && word != 0) {
    const auto end = api::end_of_values(static_cast<int64_t>(word));
    while (take() && end && word != *end) continue;
  }
  return {reinterpret_cast<const char*>(address), size};
}

}  // namespace ocltst::trace
