// Takes bytes apart that may be anything.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace ocltst::trace {

struct Damage : std::runtime_error {
  using runtime_error::runtime_error;
};

struct Bytes {
  std::string_view rest;

  std::string_view take(uint64_t size) {
    if (size > rest.size()) throw Damage("a record is incomplete");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }

  uint64_t number() {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<uint8_t>(take(1)[0]);
      value |= uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value;
    }
    throw Damage("a number is too long");
  }
};

}  // namespace ocltst::trace
