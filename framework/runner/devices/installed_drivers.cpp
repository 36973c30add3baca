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

std::vector<std::string> explain_missing_drivers(const protocol::Platforms& found) {
  std::vector<std::string> lines;
  for (const auto& driver :
       registered_drivers(found.is_of_ocl_icd ? LoaderKind::ocl_icd : LoaderKind::khronos)) {
    const auto is_its = [&](const auto& platform) { return leads_to(driver.library, platform.library); };
    if (std::ranges::any_of(found.platforms, is_its)) continue;
    const std::string problem = driver.ignored_because.empty()
                                    ? problem_of(driver.library)
                                    : driver.library + ": " + driver.ignored_because;
    if (!problem.empty()) lines.push_back(fmt::format("{}: {}", driver.origin, problem));
  }
  return lines;
}

}  // namespace ocltst::runner
