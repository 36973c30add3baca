#include "catalogue.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>

#include <ocltst/base/namer.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/process/post_mortem.hpp>
#include <ocltst/programs/cts_list.hpp>
#include <ocltst/programs/program_file.hpp>

#include "child.hpp"
#include "surroundings.hpp"

namespace ocltst::programs {
namespace {

namespace fs = std::filesystem;

// Reads and asks each program once, though it may be in several rows.
class Lister {
 public:
  Lister(const Choices& choices, const protocol::ProgramHost& worker) : choices_(choices), worker_(worker) {}

  // With no name and no labels.
  ListedTest list(const fs::path& program, Words arguments, const Convention& otherwise) {
    if (access(program.c_str(), X_OK) != 0 || !is_regular_file(program)) {
      throw std::runtime_error(fmt::format("cannot start {}: {}", program.string(),
                                           is_directory(program) ? "it is a folder" : std::strerror(errno)));
    }
    const Convention*& convention = conventions_[program];
    if (!convention)
      convention = choices_.convention ? choices_.convention : &convention_of(program, otherwise);
    arguments.insert(arguments.end(), choices_.arguments.begin(), choices_.arguments.end());
    const Command command{program.filename(), std::move(arguments)};
    const auto asking = convention->listing_arguments(command);
    try {
      return {.program = program,
              .convention = convention,
              .cases = convention->cases(command, asking ? listing_of(program, *asking) : "")};
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("cannot list {} as a program of the kind '{}': {}",
                                           program.string(), convention->name, error.what()));
    }
  }

 private:
  const std::string& listing_of(const fs::path& program, const Words& arguments) {
    const auto key = std::pair(program, arguments);
    if (listings_.contains(key)) return listings_[key];
    worker_.progress->set_step(fmt::format("{} {}", program.filename().string(), fmt::join(arguments, " ")));
    constexpr size_t limit_mib = 64;
    std::string text;
    Child child(program, arguments, listing_environment(worker_, program));
    worker_.progress->program = child.id();
    const int status = child.wait([&](std::string_view bytes) {
      text += bytes;
      if (text.size() > limit_mib << 20)
        throw std::runtime_error(fmt::format("it prints over {} MiB", limit_mib));
    });
    worker_.progress->program = 0;
    if (status == 0) return listings_[key] = std::move(text);
    const auto lines = base::pieces(text, "\n");
    throw std::runtime_error(fmt::format("with {} it {}{}{:.500}", arguments.back(), runner::cause_of(status),
                                         lines.empty() ? "" : ": ", lines.empty() ? "" : lines.back()));
  }

  const Choices& choices_;
  const protocol::ProgramHost& worker_;
  std::map<fs::path, const Convention*> conventions_;
  std::map<std::pair<fs::path, Words>, std::string> listings_;
};

std::vector<ListedTest> tests_of_list(const fs::path& list, Lister& lister) {
  std::vector<ListedTest> tests;
  base::Namer names;
  for (const Row& row : read_cts_list(list)) {
    ListedTest& test = tests.emplace_back();
    try {
      test = lister.list(row.program, row.arguments, cts);
    } catch (const std::runtime_error& error) {
      test = {.problem = fmt::format("line {}: {}", row.line, error.what()), .cases = {Case()}};
    }
    test.name = names.name(row.name, "row");
    test.device_type = row.device_type;
    base::Namer labels;
    for (const Case& one : test.cases) test.labels.push_back(labels.name(one.name, "default"));
  }
  if (std::ranges::all_of(tests, [](const ListedTest& test) { return !test.problem.empty(); }))
    throw std::runtime_error(fmt::format("none of its programs can be used; {}", tests.front().problem));
  for (ListedTest& test : tests) {
    if (!test.problem.empty()) test.problem = fmt::format("{}, {}", list.filename().string(), test.problem);
  }
  return tests;
}

// GoogleTest's Suite.Test becomes Suite/Test, and any other NAME becomes NAME/default.
std::vector<ListedTest> tests_of_program(const fs::path& program, Lister& lister) {
  ListedTest whole = lister.list(program, {}, exit_only);
  std::vector<ListedTest> tests;
  base::Namer names;
  base::Namer labels;
  std::string suite;
  for (Case& one : whole.cases) {
    const size_t dot = whole.convention == &googletest ? one.name.find('.') : std::string::npos;
    if (tests.empty() || suite != one.name.substr(0, dot)) {
      suite = one.name.substr(0, dot);
      tests.push_back({names.name(suite, "main"), program, whole.convention});
      labels = {};
    }
    tests.back().labels.push_back(
        labels.name(dot == std::string::npos ? "" : one.name.substr(dot + 1), "default"));
    tests.back().cases.push_back(std::move(one));
  }
  return tests;
}

}  // namespace

std::vector<ListedTest> read_catalogue(const fs::path& source, const Choices& choices,
                                       const protocol::ProgramHost& worker) {
  Lister lister(choices, worker);
  return is_cts_list(source) ? tests_of_list(source, lister) : tests_of_program(source, lister);
}

}  // namespace ocltst::programs
