#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <functional>
#include <map>
#include <system_error>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/process/installation.hpp>
#include <ocltst/protocol/listing.hpp>
#include <ocltst/results/shell_command.hpp>
#include <ocltst/runner/run/run.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view new_usage = R"(ocltst new [--wrapper] DIR

Writes a module, named after DIR, and prints the commands that build and run it. No file is overwritten.
)";

// The scaffolds are whole projects with this name.
constexpr std::string_view scaffold_name = "acme";

constexpr std::string_view targets_of_cmake[] = {"all",           "clean",   "edit_cache",     "help",
                                                 "install",       "package", "package_source", "preinstall",
                                                 "rebuild_cache", "test"};

std::string project_name(const fs::path& folder) {
  std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
  std::ranges::replace_if(name, std::not_fn(protocol::is_name_character), '_');
  if (name.empty() || std::isalnum(static_cast<unsigned char>(name.front())) == 0) {
    throw std::runtime_error(
        fmt::format("the project is named after '{}', whose name must start with an ASCII letter or digit",
                    folder.string()));
  }
  if (std::ranges::count(targets_of_cmake, name) > 0 || name == "ocltst") {
    throw std::runtime_error(
        fmt::format("CMake already has a target '{0}'; try a name such as my_{0}", name));
  }
  return name;
}

void write_scaffold(const std::string& kind, const fs::path& folder, const std::string& name) {
  std::map<fs::path, std::string> files;
  for (const fs::path& model : fs::directory_iterator(runner::installed("scaffold") / kind)) {
    const fs::path file = folder / base::replaced(model.filename().string(), scaffold_name, name);
    if (fs::exists(fs::symlink_status(file))) {
      throw std::runtime_error(file.string() + " exists, so nothing was written");
    }
    files[file] = base::replaced(base::read_file(model), scaffold_name, name);
  }

  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot make " + folder.string());
  for (const auto& [file, text] : files) base::write_file(file, text);
}

void print_step(const std::vector<std::string>& words) {
  fmt::print("  {}\n", results::shell_command(words));
}

}  // namespace

int new_command(const Invocation& invocation) {
  po::options_description options(help_width);
  options.add_options()("wrapper", "write a wrapper in place of a module");
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help(new_usage)) return runner::exit_as_expected;
  if (line.operands().size() != 1 || line.operands().front().empty()) {
    throw std::runtime_error("new takes one folder, as in: ocltst new acme");
  }
  const fs::path folder = line.operands().front();
  const std::string kind = line.has("wrapper") ? "wrapper" : "module";
  const std::string name = project_name(folder);
  write_scaffold(kind, folder, name);

  const std::string& program = invocation.words.front();
  const fs::path build = folder / "build";
  const fs::path library = build / ("lib" + name + ".so");
  fmt::print("Wrote the {} {}. To build and run it:\n\n", kind, name);
  print_step({"cmake", "-S", folder, "-B", build, "-Docltst_ROOT=" + runner::installation_prefix().string()});
  print_step({"cmake", "--build", build});
  if (line.has("wrapper")) {
    print_step({program, "-m", "memory", "-t", "0", "--wrap", library});
  } else {
    print_step({program, "-m", library});
  }
  return runner::exit_as_expected;
}

}  // namespace ocltst::cli
