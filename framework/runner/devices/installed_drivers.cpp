#include "installed_drivers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include <ocltst/base/suggest.hpp>
#include <ocltst/process/registered_drivers.hpp>
#include <ocltst/process/worker.hpp>

namespace ocltst::runner {
namespace {

std::string problem_of(const std::string& library) {
  if (library.empty()) return "it cannot be read, or names no library";
  try {
    const auto report = Worker({}).ask<protocol::DriverReport>(protocol::TryDriver{library},
                                                               default_timeout_seconds, library);
    if (report.problem.empty()) return "";
    return fmt::format("{}: {}", library, base::with_loading_advice(report.problem));
  } catch (const WorkerLost& lost) {
    return lost.what();
  }
}

// A bare name is the dynamic linker's, and often a link to a file with a longer version.
bool leads_to(const std::filesystem::path& name, const std::filesystem::path& file) {
  std::error_code absent;
  if (name.has_parent_path()) return equivalent(name, file, absent);
  return equivalent(file.parent_path() / name, file, absent);
}

}  // namespace

std::vector<std::string> explain_missing_drivers(const std::vector<std::string>& working) {
  std::vector<std::string> lines;
  for (const RegisteredDriver& driver : registered_drivers()) {
    if (std::ranges::any_of(working, [&](const auto& file) { return leads_to(driver.library, file); }))
      continue;
    if (const auto problem = problem_of(driver.library); !problem.empty())
      lines.push_back(fmt::format("{}: {}", driver.origin, problem));
  }
  return lines;
}

}  // namespace ocltst::runner
