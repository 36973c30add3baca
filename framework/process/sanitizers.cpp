#include "sanitizers.hpp"

#include <algorithm>
#include <filesystem>

#include <ocltst/base/text.hpp>

#include "captured_process.hpp"
#include "installation.hpp"
#include "registered_drivers.hpp"

namespace ocltst::runner {
namespace {

// Which loader there is shows only once a worker has started.
std::vector<std::string> registered_libraries() {
  std::vector<std::string> libraries;
  for (const LoaderKind loader : {LoaderKind::ocl_icd, LoaderKind::khronos}) {
    for (const RegisteredDriver& driver : registered_drivers(loader)) {
      if (driver.ignored_because.empty() && std::ranges::count(libraries, driver.library) == 0)
        libraries.push_back(driver.library);
    }
  }
  return libraries;
}

// Asks the dynamic linker, as ldd does, which runs none of the drivers' code. Lines are "NAME => PATH
// (ADDRESS)".
std::string libraries_linked_by(const std::vector<std::string>& drivers) {
  std::string names;
  std::string folders = "/";
  // Apart, since LD_PRELOAD cannot hold a folder with a space in its name.
  for (const std::filesystem::path driver : drivers) {
    names.append(driver.filename()).append(":");
    if (driver.has_parent_path()) folders.append(":").append(driver.parent_path());
  }
  constexpr double patience_seconds = 30;
  CapturedProcess linker(
      {"/usr/bin/env", "LD_TRACE_LOADED_OBJECTS=1", "LD_PRELOAD=" + names,
       "LD_LIBRARY_PATH=" + before_inherited(folders, "LD_LIBRARY_PATH"), installed("ocltst-guard")},
      {}, patience_seconds);
  linker.wait();
  return linker.take_output();
}

std::string sanitizer_among(const std::string& libraries) {
  constexpr std::string_view arrow = " => /";
  for (const auto line : base::pieces(libraries, "\n")) {
    const auto is_named = [&](const char* name) { return line.starts_with(name); };
    const size_t at = line.find(arrow);
    if (at == std::string_view::npos) continue;
    if (std::ranges::none_of(std::array{"libasan.so", "libclang_rt.asan", "libtsan.so", "libclang_rt.tsan"},
                             is_named))
      continue;
    return std::string(line.substr(0, line.rfind(" (")).substr(at + arrow.size() - 1));
  }
  return "";
}

Environment find_sanitizer_environment(const std::string& driver) {
  const std::string runtime =
      sanitizer_among(libraries_linked_by(driver.empty() ? registered_libraries() : std::vector{driver}));
  if (runtime.empty()) return {};
  // The runtime looks for __cxa_throw at start-up, and aborts at the first exception if a C program had none.
  // Leaks would be those of every library and shell in the process tree. The user's own options come later,
  // and win.
  return {{"LD_PRELOAD", before_inherited(runtime, "LD_PRELOAD") + ":libstdc++.so.6"},
          {"ASAN_OPTIONS", before_inherited("detect_leaks=0:abort_on_error=1", "ASAN_OPTIONS")}};
}

}  // namespace

const Environment& sanitizer_environment(const std::string& driver) {
  thread_local std::map<std::string, Environment> known;
  if (!known.contains(driver)) known[driver] = find_sanitizer_environment(driver);
  return known[driver];
}

}  // namespace ocltst::runner
