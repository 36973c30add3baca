#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ocltst::base {

// 64-bit FNV-1a: the same on every machine and in every release.
class StableHash {
 public:
  void add_line(std::string_view line);
  std::string text() const;

 private:
  uint64_t state_ = 0xcbf29ce484222325;
};

}  // namespace ocltst::base
