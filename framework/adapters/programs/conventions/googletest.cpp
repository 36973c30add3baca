// Programs that are written with GoogleTest.
#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <stdexcept>

#include <ocltst/base/text.hpp>

#include "convention.hpp"

namespace ocltst::programs {
namespace {

std::optional<Words> googletest_listing_arguments(const Command& command) {
  Words arguments = command.arguments;
  arguments.emplace_back("--gtest_list_tests");
  return arguments;
}

// "Suite." and then "  Test" for each of its tests. A line may end in "  # ...", and the program may print
// others.
std::vector<Case> googletest_cases(const Command& command, std::string_view listing) {
  Words options = command.arguments;
  std::erase_if(options, [](const std::string& word) {
    return word.starts_with("--gtest_filter=") || word.starts_with("--gtest_output=");
  });
  std::vector<Case> cases;
  std::string suite;
  for (const std::string_view line : lines_of(listing)) {
    const std::string_view word = base::trimmed(line.substr(0, line.find("  #")));
    if (word.empty() || contains(word, " ")) continue;
    if (!line.starts_with(' ') && word.ends_with('.')) suite = word;
    if (!line.starts_with("  ") || suite.empty()) continue;
    Case& test = cases.emplace_back(Case{suite + std::string(word), options});
    test.arguments.push_back(fmt::format("--gtest_filter={}", test.name));
  }
  if (cases.empty()) throw std::runtime_error("it lists no test");
  return cases;
}

Verdict verdict_of_testcase(const pugi::xml_node& test) {
  using enum Verdict::Kind;
  if (const pugi::xml_node failure = test.child("failure")) {
    // "FILE:LINE", and then what differed.
    const std::string_view text = base::trimmed(failure.attribute("message").as_string("the test failed"));
    std::string_view place = text.substr(0, text.find('\n'));
    const std::string_view rest = base::trimmed(text.substr(place.size()));
    place.remove_prefix(place.rfind('/') + 1);
    return {fail, fmt::format("{}: {}", place, rest),
            contains(place, ":") ? base::replaced(place, ":", " ") : ""};
  }
  const std::string_view result = test.attribute("result").as_string();
  if (result == "skipped") {
    const std::string_view text = test.child("skipped").attribute("message").as_string();
    const std::string_view why = base::trimmed(text.substr(std::min(text.find('\n'), text.size())));
    return {skip, std::string(why.empty() ? "the test skipped itself" : why)};
  }
  if (std::string_view(test.attribute("status").as_string()) != "run") return {skip, "the test is disabled"};
  // One that an environment kept from starting is reported as completed, at the start of the clock.
  const std::string_view started = test.attribute("timestamp").as_string();
  if (started.starts_with("1970") || started.starts_with("1969"))
    return {skip, "the program's global set-up kept the test from running"};
  return {pass};
}

class GoogleTestJudge final : public Judge {
 public:
  explicit GoogleTestJudge(std::string_view name) : name_(name) {}

  void read(std::string_view /*line*/) override {}

  Verdict verdict(const Reports& reports) const override {
    pugi::xml_document report;
    if (!report.load_buffer(reports.googletest.data(), reports.googletest.size())) return {};
    Verdict all;
    for (const pugi::xml_node suite : report.child("testsuites").children("testsuite")) {
      for (const pugi::xml_node test : suite.children("testcase")) {
        // What fails outside any test is reported under no name.
        const std::string_view own_name = test.attribute("name").as_string();
        if (!name_.empty() && !own_name.empty() &&
            name_ != fmt::format("{}.{}", suite.attribute("name").as_string(), own_name))
          continue;
        Verdict one = verdict_of_testcase(test);
        if (one.kind == Verdict::Kind::fail) return one;
        if (!own_name.empty() && all.kind != Verdict::Kind::pass) all = std::move(one);
      }
    }
    return all;
  }

 private:
  std::string name_;
};

std::unique_ptr<Judge> googletest_judge(std::string_view /*program*/, std::string_view name) {
  return std::make_unique<GoogleTestJudge>(name);
}

}  // namespace

const Convention googletest{"googletest", 0, googletest_listing_arguments, googletest_cases,
                            googletest_judge};

}  // namespace ocltst::programs
