// The fixture of tests that use ocltst as a user does: through a shell, in an empty folder, on real PoCL.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::testing {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

std::filesystem::path build_dir();
std::filesystem::path source_dir();

struct Outcome {
  int exit_code = 0;
  std::string out;
  std::string err;
  std::vector<nlohmann::json> journal;  // Filled by Sandbox::ocltst.

  std::vector<nlohmann::json> lines_of_type(std::string_view type) const;
  std::vector<nlohmann::json> results() const { return lines_of_type("result"); }
  std::vector<std::string> statuses() const;
  // The result whose id ends with `suffix`. Throws unless there is exactly one.
  nlohmann::json result(std::string_view suffix = "") const;
};

// For `EXPECT_EQ(run.exit_code, 0) << run`.
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

class Sandbox : public ::testing::Test {
 protected:
  Sandbox();
  ~Sandbox() override;

  // Runs a bash command line in the folder. ocltst and the tests' programs are on PATH, the tests' modules
  // on OCLTST_MODULE_PATH, PoCL is the only driver, and there is no display. $TEST_LIB holds the tests'
  // libraries, $BUILD and $SOURCE the project's folders.
  Outcome shell(const std::string& command) const;

  // Runs `PREFIX ocltst ARGUMENTS --out run` after removing `run`, and reads the journal if there is one.
  Outcome ocltst(const std::string& arguments, const std::string& prefix = "") const;

  // For a test that relies on what one version has, lacks or gets wrong.
  bool is_pocl(const std::string& version) const {
    return shell("ocltst devices").out.find("PoCL " + version) != std::string::npos;
  }

  std::vector<nlohmann::json> read_journal(const std::filesystem::path& run_folder) const;
  std::string read(const std::filesystem::path& name) const;
  void write(const std::filesystem::path& name, std::string_view bytes) const;

  std::filesystem::path folder;
};

}  // namespace ocltst::testing
