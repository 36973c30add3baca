#include "environment.hpp"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>

#include <ocltst/base/text.hpp>

#include "installation.hpp"
#include "sanitizers.hpp"

namespace ocltst::runner {
namespace {

// Intel's CPU runtime keeps no kernels between processes.
Environment cache_switches() {
  return {
      {"POCL_KERNEL_CACHE", "0"},    {"MESA_SHADER_CACHE_DISABLE", "true"},
      {"NEO_CACHE_PERSISTENT", "0"},                                  // Intel's GPU runtime.
      {"CUDA_CACHE_DISABLE", "1"},   {"OCL_CODE_CACHE_ENABLE", "0"},  // AMD's runtime,
      {"AMD_COMGR_CACHE", "0"},                                       // and its compiler.
      {"PYOPENCL_NO_CACHE", "1"},
  };
}

// valgrind splits this at spaces, and has no way to quote one.
std::string valgrind_options() {
  const std::string file = installed("valgrind.supp");
  return (file.find(' ') == std::string::npos ? "--suppressions=" + file + " " : "")
      .append(base::variable_or("VALGRIND_OPTS", ""));
}

std::vector<std::string> assignments_after(const Environment& changes) {
  std::vector<std::string> assignments;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains({*entry, std::strcspn(*entry, "=")})) assignments.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) assignments.push_back(std::string(name).append("=").append(value));
  }
  return assignments;
}

}  // namespace

Environment environment_for(const protocol::Configure& configuration) {
  // A driver that is named is being worked on, and caches go by its version, which a rebuild leaves as it is.
  const bool is_cold = configuration.cold || !configuration.driver.empty();
  Environment changes = is_cold ? cache_switches() : Environment();
  // A bare name that is not in this folder is for the dynamic linker to find. A link is followed, since
  // PoCL looks for its own parts beside the name that it was opened by.
  const std::filesystem::path typed = configuration.driver;
  std::error_code absent;
  const std::string driver =
      typed.has_parent_path() || exists(typed, absent) ? weakly_canonical(absolute(typed)) : typed;
  changes.merge(Environment(sanitizer_environment(driver)));
  changes["OCLTST_DRIVER"] = driver;
  changes["OCLTST_BUILD_OPTIONS"] = configuration.build_options;
  if (!configuration.temporary_folder.empty())
    changes["TMPDIR"] = changes["POCL_CACHE_DIR"] = configuration.temporary_folder;
  if (!configuration.under.empty()) changes["VALGRIND_OPTS"] = valgrind_options();
  return changes;
}

std::string before_inherited(const std::string& first, const char* name) {
  const std::string inherited(base::variable_or(name, ""));
  return inherited.empty() ? first : first + ":" + inherited;
}

StringArray::StringArray(std::vector<std::string> strings) : strings_(std::move(strings)) {
  for (std::string& text : strings_) pointers_.push_back(text.data());
  pointers_.push_back(nullptr);
}

StringArray::StringArray(const Environment& changes) : StringArray(assignments_after(changes)) {}

}  // namespace ocltst::runner
