#include "c_compiler.hpp"

#include <fmt/core.h>

#include <ocltst/process/captured_process.hpp>

namespace ocltst::runner {

std::optional<std::string> compile_c(const std::filesystem::path& source,
                                     const std::filesystem::path& program) {
  constexpr double limit_seconds = 60;
  CapturedProcess compiler(
      {"/bin/sh", "-c", R"(exec ${CC:-cc} "$1" -o "$2" -lOpenCL)", "sh", source, program}, {}, limit_seconds);
  if (compiler.wait() == 0) return std::nullopt;
  const std::string output = compiler.take_output();
  const size_t error = output.find("error: ");
  const size_t start = error == std::string::npos ? 0 : error;
  return fmt::format("cc failed: {}", output.substr(start, output.find('\n', start) - start));
}

}  // namespace ocltst::runner
