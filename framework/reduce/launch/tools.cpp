#include "tools.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <ocltst/base/text.hpp>
#include <ocltst/process/captured_process.hpp>

namespace ocltst::reduce {

std::filesystem::path find_on_path(const std::string& name) {
  for (const std::filesystem::path folder : base::pieces(base::variable_or("PATH", "/usr/bin"), ":")) {
    const std::filesystem::path file = folder / name;
    if (access(file.c_str(), X_OK) == 0 && is_regular_file(file)) return canonical(file);
  }
  return {};
}

std::string run_tool(const std::vector<std::string>& command) {
  constexpr double limit_seconds = 120;
  runner::CapturedProcess process(command, {}, limit_seconds);
  const int status = process.wait();
  const std::string output(base::trimmed(process.take_output()));
  if (status == 0) return output;
  const std::string why = process.timed_out() ? "it timed out"
                          : output.empty()    ? "it crashed"
                                              : output.substr(0, output.find('\n'));
  throw ToolFailed(fmt::format("{} failed: {}", std::filesystem::path(command[0]).filename().string(), why));
}

}  // namespace ocltst::reduce
