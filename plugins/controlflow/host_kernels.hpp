// The kernels that include flow.clh, compiled for the host.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace controlflow {

struct HostKernel {
  const char* label;  // Its name.
  std::string_view file;
  int line;
  void (*run)(uint32_t* out, const uint32_t* in, uint32_t* scratch, uint32_t n);
};

// In the file's order.
std::vector<HostKernel> kernels_in(std::string_view file);

}  // namespace controlflow
