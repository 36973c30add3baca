// Where a worker crashed or hung, from its stacks and its output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

struct CrashSite {
  // The first three are where any miscompiled kernel may end, and so say little of the cause.
  enum class Kind { kernel, corrupt_heap, no_stack, assertion, frames };

  Kind kind = Kind::frames;
  std::string assertion;
  // The top few outside the system's libraries, up to the CL call. None if the stack shows none.
  std::vector<std::string> frames;
};

CrashSite crash_site_of(const Death& death, std::string_view output);

inline constexpr std::string_view in_kernel = "in the kernel's code";

// What is busy in a worker that hangs, such as `in_kernel` or "in the compiler".
std::string hang_site_of(const Death& death);

}  // namespace ocltst::results
