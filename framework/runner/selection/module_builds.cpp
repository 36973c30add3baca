#include "module_builds.hpp"

#include <filesystem>
#include <set>

#include <ocltst/base/stable_hash.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/identity/libraries.hpp>
#include <ocltst/programs/cts_list.hpp>
#include <ocltst/programs/program_file.hpp>
#include <ocltst/results/run_folder.hpp>

namespace ocltst::runner {
namespace {

// A folder of kernel tests may also hold runs and logs, which change as it is tested.
void add_kernel_sources(const std::filesystem::path& folder, std::set<std::filesystem::path>& seen,
                        base::StableHash& hash) {
  static const std::set<std::string> extensions = {".cl", ".program_test", ".h", ".clh", ".inc"};
  std::error_code unreadable;
  if (!seen.insert(canonical(folder, unreadable)).second) return;
  const std::set<std::filesystem::path> entries(std::filesystem::directory_iterator(folder, unreadable), {});
  for (const auto& entry : entries) {
    if (entry.filename().native().starts_with('.')) continue;
    if (is_directory(entry, unreadable)) {
      if (!exists(entry / results::journal_name, unreadable)) add_kernel_sources(entry, seen, hash);
    } else if (is_regular_file(entry, unreadable) &&
               extensions.contains(base::lower_case(entry.extension().native()))) {
      hash.add_line(identity::digest_of_file(entry));
    }
  }
}

std::string build_of_cts_list(const std::filesystem::path& list) {
  base::StableHash hash;
  hash.add_line(identity::digest_of_file(list));
  std::set<std::filesystem::path> seen;
  for (const programs::Row& row : programs::read_cts_list(list)) {
    if (seen.insert(row.program).second && programs::is_program(row.program))
      hash.add_line(identity::digest_of_file(row.program));
  }
  return hash.text();
}

std::string build_of_module(const protocol::ModuleFile& file) {
  if (programs::is_cts_list(file.source)) return build_of_cts_list(file.source);
  if (!std::filesystem::is_directory(file.source))
    return identity::digest_of_file(file.source.empty() ? file.library : file.source);
  base::StableHash hash;
  std::set<std::filesystem::path> seen;
  add_kernel_sources(file.source, seen, hash);
  return hash.text();
}

}  // namespace

results::Builds module_builds_of(const std::vector<Subtest>& subtests) {
  results::Builds builds;
  for (const Module* last = nullptr; const Subtest& subtest : subtests) {
    if (subtest.module != last) builds[subtest.module->file.name] = build_of_module(subtest.module->file);
    last = subtest.module;
  }
  return builds;
}

}  // namespace ocltst::runner
