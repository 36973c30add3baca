// The tests of a program, or of the programs in a list.
#pragma once

#include <filesystem>

#include <ocltst/programs/convention.hpp>
#include <ocltst/protocol/program_host.hpp>

namespace ocltst::programs {

// A row of a list, a suite of GoogleTest's, one test of the CTS, or a whole program.
struct ListedTest {
  std::string name;
  std::filesystem::path program;
  const Convention* convention = nullptr;
  std::string device_type;  // The only one that it is for, if any.
  std::string problem;      // Why a row could not be listed. It then has one sub-test, which fails.
  Words labels;
  std::vector<Case> cases;  // One for each label.
};

struct Choices {
  const Convention* convention = nullptr;  // In place of what the file shows.
  Words arguments;                         // After any that a row has.
};

// Throws std::runtime_error, for the user, if no program can be listed.
std::vector<ListedTest> read_catalogue(const std::filesystem::path& source, const Choices& choices,
                                       const protocol::ProgramHost& worker);

}  // namespace ocltst::programs
