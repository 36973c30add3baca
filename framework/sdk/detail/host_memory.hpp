// Inside the SDK.
#pragma once

#include <cstdint>

namespace ocltst::detail {

// The machine's memory, or the lowest limit of this process's control group and those above it.
uint64_t host_memory_limit();

}  // namespace ocltst::detail
