#include "expectations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/results/baseline_line.hpp>

#include "regex_list.hpp"

namespace ocltst::runner {
namespace {

using results::Status;
using results::Verdict;

// The module that an id or an expression starts with, in lower case.
std::string module_named_by(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("^\""), text.size()));
  return base::lower_case(text.substr(0, text.find('/')));
}

Verdict compared(Status status, Status expected) {
  if (!is_failure(expected)) return Verdict::plain;
  if (status == expected) return Verdict::expected_failure;
  if (is_failure(status)) return Verdict::other_failure;
  return status == Status::pass ? Verdict::unexpected_pass : Verdict::unexpected_skip;
}

}  // namespace

Expectations::Expectations(const ExpectationLists& lists, const results::RunOptions& options)
    : flakes_(std::make_unique<RegexList>(lists.flakes)),
      skips_(std::make_unique<RegexList>(lists.skips)),
      fail_on_skip_(options.fail_on_skip),
      fail_on_(options.fail_on) {
  std::string_view comment;
  for (const Entry& entry : lists.baseline) {
    comment = results::heading_in(entry.text).value_or(comment);
    add_to_baseline(entry, comment);
  }
}

Expectations::~Expectations() = default;

void Expectations::add_to_baseline(const Entry& entry, std::string_view comment) try {
  const auto line = results::parse_baseline_line(entry.text);
  if (!line) return;
  const auto [known, is_new] = baseline_.try_emplace(
      base::lower_case(line->id), Known{line->status, &entry, line->allows_crash, comment});
  if (!is_new)
    throw std::runtime_error(fmt::format("{:.600} is already at {}", line->id, known->second.entry->origin));
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("{}: {}", entry.origin, error.what()));
}

std::vector<std::string> Expectations::explain_misses(const std::vector<Module>& modules) const {
  std::unordered_set<const Entry*> unused;
  for (const auto& [id, known] : baseline_) unused.insert(known.entry);
  for (const RegexList* list : {flakes_.get(), skips_.get()}) {
    for (const Entry& entry : list->entries()) unused.insert(&entry);
  }
  if (unused.empty()) return {};

  std::vector<std::string> absent = installed_module_names();
  const auto strike_out = [&](const std::string& id) {
    if (const auto known = baseline_.find(base::lower_case(id)); known != baseline_.end())
      unused.erase(known->second.entry);
    for (const RegexList* list : {flakes_.get(), skips_.get()}) {
      for (const Entry* entry : list->matching(id)) unused.erase(entry);
    }
  };
  for (const Module& module : modules) {
    std::erase(absent, base::lower_case(module.file.name));
    for (const auto& test : module.listing.tests) {
      for (uint32_t number = 0; number < test.subtest_count() && !unused.empty(); ++number)
        strike_out(protocol::subtest_id(module.file.name, test.name, test.label_of(number)));
    }
  }
  std::erase_if(unused,
                [&](const Entry* entry) { return std::ranges::count(absent, module_named_by(entry->text)); });

  constexpr size_t most_named = 10;
  std::vector<const Entry*> named(std::min(unused.size(), most_named));
  std::ranges::partial_sort_copy(unused, named);
  std::vector<std::string> warnings;
  warnings.reserve(named.size() + 1);
  for (const Entry* entry : named)
    warnings.push_back(fmt::format("{}: '{:.600}' matches no sub-test", entry->origin, entry->text));
  if (unused.size() > most_named)
    warnings.push_back(fmt::format("{} more entries match no sub-test", unused.size() - most_named));
  return warnings;
}

std::optional<std::string> Expectations::reason_to_skip(const Subtest& subtest) const {
  if (skips_->is_empty()) return std::nullopt;
  const auto entries = skips_->matching(subtest.id());
  if (entries.empty()) return std::nullopt;
  return fmt::format("not run: it matches '{}' ({})", entries.front()->text, entries.front()->origin);
}

void Expectations::require_something_to_run(const std::vector<Subtest>& subtests) const {
  std::set<const Entry*> used;
  for (const Subtest& subtest : subtests) {
    const auto entries = skips_->matching(subtest.id());
    if (entries.empty()) return;
    used.insert(entries.front());
  }
  std::string message = "--skips leaves nothing to run:";
  for (const Entry* entry : used) message += fmt::format("\n  {}: '{}'", entry->origin, entry->text);
  throw std::runtime_error(message);
}

void Expectations::judge(results::Result& result) const {
  const auto known = baseline_.empty() ? baseline_.end() : baseline_.find(base::lower_case(result.id));
  if (known != baseline_.end()) {
    result.baseline_comment = known->second.comment;
    result.expected =
        known->second.allows_crash && result.status == Status::crash ? Status::crash : known->second.status;
  }
  result.verdict = compared(result.status, result.expected.value_or(Status::pass));
  if (result.status == Status::skip && fail_on_skip_ && result.expected != Status::skip)
    result.verdict = Verdict::unexpected_skip;
  if (!is_unexpected(result)) return;
  if ((known != baseline_.end() && !known->second.status) || !flakes_->matching(result.id).empty()) {
    result.verdict = Verdict::known_flake;
  } else if (result.severity && !fail_on_.empty() && std::ranges::count(fail_on_, *result.severity) == 0) {
    result.verdict = Verdict::tolerated;
  }
}

}  // namespace ocltst::runner
