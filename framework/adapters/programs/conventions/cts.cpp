// The programs of the Khronos CTS.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include <ocltst/abi/module.h>
#include <ocltst/base/text.hpp>

#include "convention.hpp"

namespace ocltst::programs {
namespace {

std::optional<Words> cts_listing_arguments(const Command& command) {
  return Words{command.program == "test_gles" ? "-list" : "--list"};
}

Words names_after_tabs(std::string_view listing) {
  Words names;
  std::set<std::string_view> seen;
  for (const std::string_view line : lines_of(listing)) {
    const std::string_view name = base::trimmed(line);
    if (line.starts_with('\t') && !name.empty() && name.find_first_of(" \t") == std::string_view::npos &&
        seen.insert(name).second)
      names.emplace_back(name);
  }
  return names;
}

// The run has chosen the device. "all" is both every test and any device.
bool picks_device(std::string_view word) {
  const auto is_number_after = [&](std::string_view start) {
    return word.starts_with(start) && base::number_in<unsigned>(word.substr(start.size()));
  };
  return word == "all" || word == "cpu" || word == "gpu" || word == "accelerator" || word == "custom" ||
         word.starts_with("CL_DEVICE_TYPE_") || is_number_after("id") || is_number_after("pid");
}

// As the harness does, this takes the last character of a word with a * for the wildcard.
bool selects(std::string_view word, std::string_view name) {
  return contains(word, "*") ? name.starts_with(word.substr(0, word.size() - 1)) : name == word;
}

std::vector<Case> cts_cases(const Command& command, std::string_view listing) {
  Words names = names_after_tabs(listing);
  if (names.empty()) throw std::runtime_error("it printed no test's name; a CTS before August 2025 may not");
  Words selectors;
  Words options;
  for (bool is_value = false; const std::string& word : command.arguments) {
    if (!is_value && std::ranges::any_of(names, [&](const auto& name) { return selects(word, name); })) {
      selectors.push_back(word);
    } else if (!is_value && word.ends_with('*')) {
      throw std::runtime_error(fmt::format("it has no test that matches '{}'", word));
    } else if (is_value || !picks_device(word)) {
      options.push_back(word);
    }
    is_value = word.starts_with("--compilation-");
  }
  // Given its one name, this takes it for a conversion that it does not know, and passes.
  if (names == Words{"conversions"}) return {{names.front(), options}};

  // The harness looks for these at the end.
  const bool ends_in_setting =
      !options.empty() && (options.back() == "randomize" || base::number_in<int>(options.back()));
  std::vector<Case> cases;
  for (const std::string& name : names) {
    const auto selects_it = [&](const std::string& word) { return selects(word, name); };
    if (!selectors.empty() && std::ranges::none_of(selectors, selects_it)) continue;
    Words& arguments = cases.emplace_back(Case{name, options}).arguments;
    arguments.insert(ends_in_setting ? arguments.begin() : arguments.end(), name);
  }
  return cases;
}

// The harness escapes nothing in the members that come first, so its file is not always JSON.
std::set<std::string_view> results_in(std::string_view report, std::string_view name) {
  const size_t start = report.find("\"results\"");
  if (start == std::string_view::npos) return {};
  report.remove_prefix(std::min(report.find('{', start), report.size()));
  std::set<std::string_view> results;
  for (const std::string_view member : base::pieces(report.substr(0, report.find('}')), "{,")) {
    const size_t colon = member.rfind(':');
    if (colon != std::string_view::npos && (name.empty() || text_after(member, "\"", "\"") == name))
      results.insert(text_after(member.substr(colon), "\"", "\""));
  }
  return results;
}

class CtsJudge final : public Judge {
 public:
  CtsJudge(std::string_view program, std::string_view name) : program_(program), name_(name) {}

  void read(std::string_view line) override {
    line = base::trimmed(line);
    if (line.empty()) return;
    const bool says_failed = contains(line, "FAILED");
    const bool is_summary = line.starts_with("FAILED ") && line.ends_with('.');
    if (says_failed && failed_line_.empty()) failed_line_ = line;
    if (complaint_.empty() && line == name_ + " FAILED") {
      complaint_ = previous_line_.ends_with("...") ? line : previous_line_;
    } else if (complaint_.empty() && ((says_failed && !is_summary) || contains(line, "ERROR"))) {
      complaint_ = line;
    }
    note_skip(line);
    read_own_main(line);
    previous_line_ = line;
  }

  Verdict verdict(const Reports& reports) const override {
    using enum Verdict::Kind;
    const auto results = results_in(reports.cts, name_);
    // Its own script fails a program that prints FAILED, whatever it reports.
    if (results.contains("fail") || !failed_line_.empty()) return failure();
    if (results.contains("pass")) return {pass};
    if (results.contains("skip")) return {skip, skip_line_.empty() ? "the test skipped itself" : skip_line_};
    return own_main_.kind == none ? Verdict{none, complaint_} : own_main_;
  }

 private:
  // The last reason that the test gave, which the harness follows with lines of its own.
  void note_skip(std::string_view line) {
    const bool is_of_harness = line == name_ + " test not supported" || line.starts_with("SKIPPED ") ||
                               line.starts_with("Test skipped while");
    if (is_of_harness && !skip_line_.empty()) return;
    const std::string lower = base::lower_case(line);
    if (contains(lower, "skip") || contains(lower, "not support")) skip_line_ = line;
  }

  // spir never writes a report, and gl and gles none when they skip.
  void read_own_main(std::string_view line) {
    if (line == "PASSED 1 of 1 test suites.") own_main_ = {Verdict::Kind::pass};
    for (const char* start :
         {"Test not run because GL-CL interop is not supported", "cl_khr_spir is not supported",
          "Spir extension version 1.2 is not supported"}) {
      if (line.starts_with(start)) own_main_ = {Verdict::Kind::skip, std::string(line)};
    }
  }

  // The harness's checks print "ERROR: WHAT! (CL_X from FILE:LINE)" or "... (Got CL_X, expected CL_Y from
  // ...)", and return. In the SDK's words, these get its severities.
  Verdict failure() const {
    Verdict verdict{Verdict::Kind::fail, complaint_.empty() ? failed_line_ : complaint_,
                    fmt::format("{} {}", program_, name_)};
    if (verdict.message.empty()) verdict.message = "the program reported a failure";
    const size_t what_end = complaint_.rfind("! (");
    const std::string_view check =
        what_end == std::string::npos ? "" : std::string_view(complaint_).substr(what_end + 3);
    const std::string_view path = text_after(check, " from ", ")");
    const std::string_view place = path.substr(path.rfind('/') + 1);
    verdict.stopped_at_call = check.starts_with("Got CL_") || check.starts_with("CL_");
    if (verdict.stopped_at_call) {
      const bool is_refusal = check.starts_with("CL_");
      verdict.message =
          fmt::format("{}: {}: expected {}, got {}", place,
                      base::trimmed(base::replaced(complaint_.substr(0, what_end), "ERROR:", "")),
                      is_refusal ? "CL_SUCCESS" : text_after(check, "expected ", " "),
                      text_after(check, is_refusal ? "" : "Got ", ", "));
    } else if (name_.starts_with("negative_")) {
      verdict.severity = OCLTST_MAJOR;
    } else if (contains(verdict.cause, "info") || contains(verdict.cause, "quer")) {
      verdict.severity = OCLTST_MINOR;
    }
    // Tests that fail one check share its cause, unless that is in the harness, which all of them use.
    if (contains(place, ":") && !contains(path, "test_common/"))
      verdict.cause = fmt::format("{} {}", program_, base::replaced(place, ":", " "));
    return verdict;
  }

  std::string program_;
  std::string name_;
  std::string previous_line_;
  std::string failed_line_;
  std::string complaint_;  // The first line that says what is wrong.
  std::string skip_line_;
  Verdict own_main_;
};

std::unique_ptr<Judge> cts_judge(std::string_view program, std::string_view name) {
  return std::make_unique<CtsJudge>(program, name);
}

// Its own script has no limit, and a full test of one function's accuracy can take hours.
constexpr double cts_timeout_seconds = 4 * 3600;

}  // namespace

const Convention cts{"cts", cts_timeout_seconds, cts_listing_arguments, cts_cases, cts_judge};

}  // namespace ocltst::programs
