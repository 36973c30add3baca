// Other programs that shrinking makes use of.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ocltst::reduce {

// With its links followed. Empty if there is none.
std::filesystem::path find_on_path(const std::string& name);

// Gives what it printed. Throws ToolFailed unless it exits with 0, and Interrupted.
std::string run_tool(const std::vector<std::string>& command);

struct ToolFailed : std::runtime_error {
  using runtime_error::runtime_error;
};

}  // namespace ocltst::reduce
