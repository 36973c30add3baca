#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <ocltst/api/suggest.hpp>
#include <ocltst/api/text.hpp>
#include <ocltst/runner/installed_drivers.hpp>
#include <ocltst/runner/list_file.hpp>
#include <ocltst/runner/worker.hpp>

namespace ocltst::runner {
namespace {

// Unlike a list, this is read as a loader reads it: a stray character is part of the name, and the cause.
Entry read_icd_file(const std::filesystem::path& path) {
  Entry driver{"", path};
  std::ifstream file(path);
  std::getline(file, driver.text);
  return driver;
}

// As ocl-icd and the Khronos loader find them. OCL_ICD_VENDORS is a folder, an .icd file or a library.
std::vector<Entry> registered_drivers() {
  std::vector<Entry> drivers;
  const std::string_view named = api::variable_or("OCL_ICD_FILENAMES", "");
  for (const auto library : api::pieces(named, ":"))
    drivers.push_back({std::string(library), "OCL_ICD_FILENAMES"});

  const std::filesystem::path usual = api::variable_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
  const std::filesystem::path vendors = api::variable_or("OCL_ICD_VENDORS", usual.native());
  std::error_code no_folder;
  if (vendors.extension() == ".icd") {
    drivers.push_back(read_icd_file(exists(usual / vendors, no_folder) ? usual / vendors : vendors));
  } else if (vendors != usual && !is_directory(vendors, no_folder)) {
    drivers.push_back({vendors, "OCL_ICD_VENDORS"});
  }
  for (const auto& file : std::filesystem::directory_iterator(vendors, no_folder)) {
    if (file.path().extension() == ".icd") drivers.push_back(read_icd_file(file.path()));
  }
  std::ranges::sort(drivers, {}, &Entry::origin);
  return drivers;
}

std::string problem_of(const std::string& library) {
  if (library.empty()) return "it cannot be read, or names no library";
  try {
    const auto report = Worker({}).ask<protocol::DriverReport>(protocol::TryDriver{library},
                                                               default_timeout_seconds, library);
    if (report.problem.empty()) return "";
    return fmt::format("{}: {}", library, api::with_loading_advice(report.problem));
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

std::vector<std::string> registered_libraries() {
  std::vector<std::string> libraries;
  std::ranges::transform(registered_drivers(), std::back_inserter(libraries), &Entry::text);
  return libraries;
}

std::vector<std::string> explain_missing_drivers(const std::vector<std::string>& working) {
  std::vector<std::string> lines;
  for (const Entry& driver : registered_drivers()) {
    if (std::ranges::any_of(working, [&](const auto& file) { return leads_to(driver.text, file); })) continue;
    if (const auto problem = problem_of(driver.text); !problem.empty())
      lines.push_back(fmt::format("{}: {}", driver.origin, problem));
  }
  return lines;
}

}  // namespace ocltst::runner
