#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

namespace fs = std::filesystem;

fs::path build_dir() { return OCLTST_BUILD_DIR; }
fs::path source_dir() { return OCLTST_SOURCE_DIR; }

std::vector<nlohmann::json> Outcome::lines_of_type(std::string_view type) const {
  std::vector<nlohmann::json> lines;
  std::ranges::copy_if(journal, std::back_inserter(lines),
                       [&](const auto& line) { return line.at("type") == type; });
  return lines;
}

std::vector<std::string> Outcome::statuses() const {
  std::vector<std::string> all;
  for (const auto& line : results()) all.push_back(line.at("status"));
  return all;
}

nlohmann::json Outcome::result(std::string_view suffix) const {
  auto found = results();
  std::erase_if(
      found, [&](const nlohmann::json& line) { return !line.at("id").get<std::string>().ends_with(suffix); });
  if (found.size() != 1) {
    throw std::runtime_error(fmt::format("{} results end with '{}'\n{}{}", found.size(), suffix, out, err));
  }
  return found.front();
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit " << outcome.exit_code << "\nstdout:\n" << outcome.out << "stderr:\n" << outcome.err;
}

Sandbox::Sandbox() {
  std::string name = fs::temp_directory_path() / "ocltst-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  folder = name;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

Outcome Sandbox::shell(const std::string& command) const {
  setenv("BUILD", build_dir().c_str(), 1);
  setenv("SOURCE", source_dir().c_str(), 1);
  setenv("SANDBOX", folder.c_str(), 1);
  write(".command", R"(
export TEST_LIB=$BUILD/tests/lib
export PATH=$BUILD/bin:$TEST_LIB:$PATH OCLTST_MODULE_PATH=$TEST_LIB
export OCL_ICD_VENDORS=pocl.icd POCL_CACHE_DIR=${POCL_CACHE_DIR:-$BUILD/tests/kernel-cache}
export POCL_KERNELLIB_NAME=avx2
unset DISPLAY WAYLAND_DISPLAY OPENCL_LAYERS NO_COLOR
ulimit -c 0
)" + command + "\n");
  const int status = std::system("cd \"$SANDBOX\" && bash .command </dev/null >.out 2>.err");
  return {.exit_code = WEXITSTATUS(status), .out = read(".out"), .err = read(".err")};
}

Outcome Sandbox::ocltst(const std::string& arguments, const std::string& prefix) const {
  fs::remove_all(folder / "run");
  auto outcome = shell(fmt::format("{} ocltst {} --out run", prefix, arguments));
  outcome.journal = read_journal("run");
  return outcome;
}

std::vector<nlohmann::json> Sandbox::read_journal(const fs::path& run_folder) const {
  std::vector<nlohmann::json> lines;
  std::ifstream file(folder / run_folder / "results.jsonl");
  for (std::string line; std::getline(file, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

std::string Sandbox::read(const fs::path& name) const {
  const std::ifstream file(folder / name, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + name.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

void Sandbox::write(const fs::path& name, std::string_view bytes) const {
  fs::create_directories((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << bytes;
}

}  // namespace ocltst::testing
