#include "selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include <ocltst/base/stable_hash.hpp>
#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

#include "matcher.hpp"

namespace ocltst::runner {
namespace {

constexpr size_t most_misses_explained = 10;

class TagFilter {
 public:
  TagFilter(const std::vector<Module>& modules, const Wishes& wishes, std::vector<std::string>& warnings) {
    std::set<std::string> known;
    for (const Module& module : modules) {
      for (const auto& test : module.listing.tests) known.insert(test.tags.begin(), test.tags.end());
    }
    for (const std::string& list : wishes.tags) {
      for (const auto word : base::pieces(list, ", ")) add(word, known, warnings);
    }
    on_request_ = {"slow"};
    if (!wishes.named_modules) on_request_.insert("perf");
    for (const auto& tag : wanted_) on_request_.erase(tag);
  }

  // The least that -t must do for a sub-test of `test` to run, or nothing if it may not run at all.
  std::optional<Match> needed_for(const protocol::TestInfo& test) const {
    const auto has_any = [&](const std::set<std::string>& tags) {
      return std::ranges::any_of(test.tags, [&](const auto& tag) { return tags.contains(tag); });
    };
    if (has_any(avoided_) || (!wanted_.empty() && !has_any(wanted_))) return std::nullopt;
    return has_any(on_request_) ? Match::by_name : Match::by_chance;
  }

 private:
  void add(std::string_view word, const std::set<std::string>& known, std::vector<std::string>& warnings) {
    const bool is_avoided = word.starts_with('-');
    const std::string tag = base::lower_case(word.substr(is_avoided ? 1 : 0));
    (is_avoided ? avoided_ : wanted_).insert(tag);
    if (known.contains(tag)) return;
    auto message = fmt::format("--tags: no test is tagged '{}'{}", tag,
                               base::did_you_mean(tag, {known.begin(), known.end()}));
    if (!is_avoided) throw std::runtime_error(message);
    warnings.push_back(std::move(message));
  }

  std::set<std::string> wanted_;
  std::set<std::string> avoided_;
  std::set<std::string> on_request_;
};

}  // namespace

Selection select_subtests(const std::vector<Module>& modules, const Wishes& wishes) {
  Selection selection;
  Matcher wanted(wishes.select);
  Matcher avoided(wishes.avoid);
  const TagFilter tags(modules, wishes, selection.warnings);
  bool held_back = false;
  for (const Module& module : modules) {
    for (uint32_t index = 0; index < module.listing.tests.size(); ++index) {
      const auto& test = module.listing.tests[index];
      const auto wants = wanted.is_empty() ? std::vector(test.subtest_count(), Match::by_chance)
                                           : wanted.match(module, test);
      const auto avoids = avoided.match(module, test);
      const auto needed = tags.needed_for(test);
      for (uint32_t number = 0; needed && number < test.subtest_count(); ++number) {
        if (wants[number] == Match::none || avoids[number] != Match::none) continue;
        if (wants[number] >= *needed) selection.subtests.push_back({&module, index, number});
        held_back = held_back || wants[number] < *needed;
      }
    }
  }
  if (const auto misses = wanted.explain_misses(modules, most_misses_explained); !misses.empty()) {
    throw std::runtime_error(fmt::format("{}", fmt::join(misses, "\n")));
  }
  std::ranges::move(avoided.explain_misses(modules, most_misses_explained),
                    std::back_inserter(selection.warnings));
  if (selection.subtests.empty()) {
    throw std::runtime_error(
        held_back ? "nothing is selected: tests tagged slow or perf need --tags, or a -t with their name"
                  : "nothing is selected");
  }
  return selection;
}

results::Digest digest_of(const std::vector<Subtest>& subtests) {
  base::StableHash hash;
  for (const Subtest& subtest : subtests) hash.add_line(subtest.id());
  return {subtests.size(), hash.text()};
}

}  // namespace ocltst::runner
