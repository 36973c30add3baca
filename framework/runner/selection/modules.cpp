#include "modules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/process/installation.hpp>
#include <ocltst/process/worker.hpp>
#include <ocltst/programs/cts_list.hpp>
#include <ocltst/programs/program_file.hpp>

namespace ocltst::runner {
namespace {

namespace fs = std::filesystem;

bool is_kernel_test_file(const fs::path& file) {
  const std::string extension = base::lower_case(file.extension().string());
  return extension == ".cl" || extension == ".program_test";
}

// libgltexture.so is the module gltexture, add.cl the module add, and quick.csv the module quick.
std::string module_name(const fs::path& file) {
  std::string name = file.filename();
  if (is_kernel_test_file(file) || programs::is_cts_list(file)) {
    name = file.stem();
  } else if (const size_t suffix = base::lower_case(name).rfind(".so");
             suffix != std::string::npos && suffix > 0 && !programs::is_program(file)) {
    name.resize(suffix);
    if (base::lower_case(name).starts_with("lib") && name.size() > 3) name.erase(0, 3);
  }
  std::ranges::replace_if(name, std::not_fn(protocol::is_name_character), '_');
  return name;
}

// In the installation, a folder of kernel test files counts too.
std::vector<fs::path> libraries_in(const fs::path& folder) {
  const bool is_installed = folder == installed("modules");
  std::vector<fs::path> libraries;
  std::error_code unreadable;
  for (const auto& file : fs::directory_iterator(folder, unreadable)) {
    if (file.path().extension() == ".so" || (is_installed && file.is_directory(unreadable)))
      libraries.push_back(file.path());
  }
  std::ranges::sort(libraries);
  return libraries;
}

std::vector<fs::path> search_folders() {
  std::vector<fs::path> folders = {"."};
  for (const auto folder : base::pieces(base::variable_or("OCLTST_MODULE_PATH", ""), ":"))
    folders.emplace_back(folder);
  folders.push_back(installed("modules"));
  return folders;
}

fs::path find_library(const Entry& entry) {
  const std::string& typed = entry.text;
  if (typed.find('/') != std::string::npos) {
    std::error_code error;
    if (fs::is_regular_file(typed, error) || fs::is_directory(typed, error)) return typed;
    throw std::runtime_error(fmt::format("{}: no module at {}: {}", entry.origin, typed,
                                         error ? error.message() : "it is not a file"));
  }
  if ((is_kernel_test_file(typed) || programs::is_cts_list(typed)) && fs::is_regular_file(typed))
    return typed;
  std::vector<std::string> known;
  for (const auto& folder : search_folders()) {
    if (typed.ends_with(".so") && fs::is_regular_file(folder / typed)) return folder / typed;
    for (const auto& library : libraries_in(folder)) {
      if (base::lower_case(module_name(library)) == base::lower_case(module_name(typed)) &&
          !programs::is_cts_list(typed))
        return library;
      known.push_back(library.filename());
    }
  }
  if (fs::is_regular_file(typed) || fs::is_directory(typed)) return typed;
  throw std::runtime_error(fmt::format("{}: no module '{}' in this folder, OCLTST_MODULE_PATH or {}{}",
                                       entry.origin, typed, installed("modules").string(),
                                       base::did_you_mean("lib" + module_name(typed) + ".so", known)));
}

protocol::ModuleFile module_at(const fs::path& found) {
  fs::path path = fs::absolute(found).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  if (is_kernel_test_file(path) || fs::is_directory(path)) {
    return {module_name(path), installed("adapters/libkerneltests.so"), path};
  }
  if (programs::is_cts_list(path) || programs::is_program(path))
    return {module_name(path), installed("adapters/libprograms.so"), path};
  return {module_name(path), path};
}

// What the user named, which is not the library if that is an adapter.
const std::string& named_path(const protocol::ModuleFile& file) {
  return file.source.empty() ? file.library : file.source;
}

void add_unless_repeated(std::vector<Module>& modules, const Entry& entry, const fs::path& found) {
  const protocol::ModuleFile file = module_at(found);
  const auto namesake = std::ranges::find(modules, base::lower_case(file.name), [](const Module& module) {
    return base::lower_case(module.file.name);
  });
  if (namesake == modules.end()) {
    modules.push_back({entry, file});
  } else if (!fs::equivalent(named_path(namesake->file), named_path(file))) {
    throw std::runtime_error(fmt::format("{}: {} and {} would both give ids that start with {}/; rename one",
                                         entry.origin, named_path(namesake->file), named_path(file),
                                         file.name));
  }
}

std::vector<Module> find_modules(const std::vector<Entry>& wanted) {
  std::vector<Module> modules;
  for (const Entry& entry : wanted) add_unless_repeated(modules, entry, find_library(entry));
  if (!wanted.empty()) return modules;
  for (const auto& library : libraries_in(installed("modules"))) {
    add_unless_repeated(modules, {library.filename(), "installed module"}, library);
  }
  return modules;
}

}  // namespace

Catalogue list_modules(const std::vector<Entry>& wanted, const results::RunOptions& options) {
  Catalogue catalogue;
  for (Module& module : find_modules(wanted)) {
    try {
      // A worker for each, so that what one module does to its process is not blamed on the next.
      Worker worker({.params = options.params});
      module.listing = worker.ask<protocol::Listing>(
          protocol::ListTests{module.file}, options.timeout_seconds.value_or(default_timeout_seconds),
          "cannot list " + named_path(module.file));
      // The adapter prints a line for each row that it cannot use.
      const std::string said = programs::is_cts_list(module.file.source) ? worker.take_output() : "";
      for (const std::string_view line : base::pieces(said, "\n")) catalogue.warnings.emplace_back(line);
      catalogue.modules.push_back(std::move(module));
    } catch (const Refused& refusal) {
      throw std::runtime_error(fmt::format("{}: cannot use {}: {}", module.asked_as.origin,
                                           named_path(module.file), refusal.what()));
    } catch (const WorkerLost& lost) {
      catalogue.problems.emplace_back(lost.problem).unlisted = true;
    }
  }
  return catalogue;
}

std::vector<std::string> installed_module_names() {
  std::vector<std::string> names;
  for (const auto& library : libraries_in(installed("modules")))
    names.push_back(base::lower_case(module_name(library)));
  return names;
}

}  // namespace ocltst::runner
