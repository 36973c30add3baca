#include "finding.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <ocltst/base/files.hpp>
#include <ocltst/base/stable_hash.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/run_folder.hpp>

namespace ocltst::fuzz {
namespace {

namespace fs = std::filesystem;

// Nothing that a driver says may end the comment, continue it, or pass for a kernel test's header.
std::string comment_line(std::string_view key, std::string_view value) {
  std::string text = results::printable(base::trimmed(value));
  text = base::replaced(base::replaced(base::replaced(text, "/*", "/ *"), "*/", "* /"), "?\?/", "?? /");
  if (text.ends_with('\\')) text += '.';
  return text.empty() ? "" : fmt::format("// {}: {}\n", key, text);
}

// Less the place in the module's source and the module's earlier calls, which mean nothing to the reader.
std::string first_line_of(const std::string& message) {
  static const RE2 place(R"(^\S+\.[ch]pp:\d+: (not true: )?)");
  std::string line = message.substr(0, std::min(message.find('\n'), message.find("; calls before: ")));
  RE2::Replace(&line, place, "");
  return line;
}

std::optional<Cause> read_finding(const fs::path& file) {
  if (!is_regular_file(file)) throw std::runtime_error(file.string() + " is not a file");
  const std::string text = base::read_file(file);
  Cause cause{.generator = std::string(field_of(text, "// Generator")),
              .symptom = Symptom::parse(field_of(text, "// Cause")),
              .traits = {names_in(field_of(text, "// Features")), names_in(field_of(text, "// Operations"))},
              .file = absolute(file),
              .is_earlier = true};
  if (cause.generator.empty() || cause.symptom.kind.empty())
    throw std::runtime_error(file.string() +
                             " is no finding: it lacks the line '// Cause:' or '// Generator:'");
  if (!field_of(text, "// Unfinished").empty()) return std::nullopt;
  cause.is_unchecked = cause.symptom.is_vague();
  return cause;
}

}  // namespace

std::string Finding::file_name() const {
  constexpr size_t most_words = 3;
  constexpr size_t hash_digits = 6;
  std::vector<std::string> words = {run.symptom.kind};
  for (const Names* names : {&run.traits.operations, &run.traits.features}) {
    for (const std::string& name : *names) {
      if (words.size() <= most_words && std::ranges::all_of(name, protocol::is_name_character))
        words.push_back(name);
    }
  }
  base::StableHash hash;
  hash.add_line(run.symptom.text());
  hash.add_line(run.reproducer);
  return fmt::format("{}-{}{}", base::replaced(fmt::format("{}", fmt::join(words, "-")), " ", "-"),
                     hash.text().substr(0, hash_digits), run.extension);
}

std::string Finding::text() const {
  return comment_line("Cause", run.symptom.text()) +
         comment_line("Symptom", first_line_of(run.result.message)) +
         comment_line("Device", fmt::format("{} ({}, driver {})", device.name, device.platform,
                                            device.driver_version)) +
         comment_line("Checked", checked) +
         comment_line("Unfinished", is_finished ? "" : "the campaign ended before it was reduced") +
         comment_line("Generator", run.name.generator()) +
         comment_line("Features", fmt::format("{}", fmt::join(run.traits.features, " "))) +
         comment_line("Operations", fmt::format("{}", fmt::join(run.traits.operations, " "))) +
         comment_line("From", rerun) + run.reproducer;
}

size_t lines_of(const CaseRun& run) {
  return base::number_in<size_t>(field_of(run.reproducer, "// Lines")).value_or(0);
}

std::deque<Cause> read_findings(const fs::path& folder) try {
  std::error_code reported_below;
  const fs::path inner = folder / results::findings_folder_name;
  const std::set<fs::path> files(fs::directory_iterator(is_directory(inner, reported_below) ? inner : folder),
                                 {});
  std::deque<Cause> causes;
  for (const fs::path& file : files) {
    if (file.extension() != ".cl" && file.extension() != ".c") continue;
    if (auto cause = read_finding(file)) causes.push_back(std::move(*cause));
  }
  return causes;
} catch (const fs::filesystem_error& error) {
  throw std::runtime_error(fmt::format("--known: cannot read {}: {}",
                                       error.path1().empty() ? folder.string() : error.path1().string(),
                                       error.code().message()));
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("--known: {}", error.what()));
}

}  // namespace ocltst::fuzz
