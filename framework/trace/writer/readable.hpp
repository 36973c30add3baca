// A program may pass a bad address or length and count on the driver to refuse it. Recording the call must
// not crash then.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ocltst::trace {

// For one thread. It asks the kernel once about a page, and then takes it to stay readable.
class ReadableMemory {
 public:
  // As many of the bytes as can be read.
  std::string_view bytes(uint64_t address, size_t size) {
    const uint64_t page = address / page_size;
    const bool is_known = address % page_size + size <= page_size && known_[page % known_.size()] == ~page;
    return {reinterpret_cast<const char*>(address), is_known ? size : readable_size(address, size)};
  }

  // Without its terminator.
  std::string_view string(uint64_t address);
  // With its terminator.
  std::string_view property_list(uint64_t address);

 private:
  static constexpr size_t page_size = 4096;

  size_t readable_size(uint64_t address, size_t size);

  std::array<uint64_t, 256> known_{};  // The complements of page numbers, so that zero is no page.
};

}  // namespace ocltst::trace
