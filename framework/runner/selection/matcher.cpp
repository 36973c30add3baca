#include "matcher.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::runner {
namespace {

size_t slashes_in(const Pattern& pattern) { return std::ranges::count(pattern.name, '/'); }

// What the user may have meant by `pattern`, in the form that it has.
std::vector<std::string> names_like(const Pattern& pattern, const std::vector<Module>& modules) {
  std::vector<std::string> tests;
  for (const Module& module : modules) {
    if (slashes_in(pattern) == 0) tests.push_back(module.file.name + "/*");
    for (const auto& test : module.listing.tests) {
      const std::string path = module.file.name + "/" + test.name;
      if (!pattern.name.starts_with(base::lower_case(path) + "/")) {
        tests.push_back(pattern.is_glob ? path + "/*" : slashes_in(pattern) == 0 ? test.name : path);
        continue;
      }
      std::vector<std::string> ids;
      ids.reserve(test.subtest_count());
      for (uint32_t number = 0; number < test.subtest_count(); ++number)
        ids.push_back(path + "/" + test.label_of(number));
      return ids;
    }
  }
  return tests;
}

std::string explain_miss(const Pattern& pattern, const std::vector<Module>& modules) {
  const protocol::TestInfo* longest = nullptr;
  for (const Module& module : modules) {
    for (const auto& test : module.listing.tests) {
      const bool is_named = pattern.name.empty() || pattern.name == base::lower_case(test.name) ||
                            pattern.name == base::lower_case(module.file.name + "/" + test.name);
      if (is_named && (longest == nullptr || test.subtest_count() > longest->subtest_count()))
        longest = &test;
    }
  }
  const auto& [text, origin] = pattern.written;
  if (longest != nullptr) {
    return fmt::format("{}: '{}' is out of range: {} has sub-tests 0 to {}", origin, text, longest->name,
                       longest->subtest_count() - 1);
  }
  return fmt::format("{}: '{}' matches no sub-test{}", origin, text,
                     base::did_you_mean(pattern.name, names_like(pattern, modules)));
}

}  // namespace

Matcher::Matcher(const std::vector<Entry>& entries) {
  for (const Entry& entry : entries) std::ranges::move(parse_patterns(entry), std::back_inserter(patterns_));
  for (size_t index = 0; index < patterns_.size(); ++index) {
    const Pattern& pattern = patterns_[index];
    used_.emplace_back(pattern.ranges.size());
    if (pattern.is_glob) {
      constexpr size_t most_globs = 10'000;  // Each is tried on every id.
      if (globs_.size() == most_globs)
        throw std::runtime_error(
            fmt::format("{}: over the limit of {} globs", pattern.written.origin, most_globs));
      globs_.push_back(index);
    } else {
      by_name_.emplace(pattern.name, index);
      has_ids_ = has_ids_ || slashes_in(pattern) > 1;
    }
  }
}

std::vector<Match> Matcher::match(const Module& module, const protocol::TestInfo& test) {
  std::vector<Match> matches(test.subtest_count());
  const NumberRange all{0, test.subtest_count() - 1};
  match_name("", Match::by_chance, all, matches);
  match_name(base::lower_case(test.name), Match::by_name, all, matches);
  match_name(base::lower_case(module.file.name + "/" + test.name), Match::by_name, all, matches);
  if (has_ids_ || !globs_.empty()) match_ids(module.file.name, test, matches);
  return matches;
}

void Matcher::match_name(const std::string& name, Match kind, NumberRange within,
                         std::vector<Match>& matches) {
  for (auto [found, end] = by_name_.equal_range(name); found != end; ++found)
    match_ranges(found->second, kind, within, matches);
}

void Matcher::match_ranges(size_t pattern, Match kind, NumberRange within, std::vector<Match>& matches) {
  const std::vector<NumberRange>& ranges = patterns_[pattern].ranges;
  for (size_t range = 0; range < ranges.size(); ++range) {
    const uint32_t last = std::min(ranges[range].last, within.last);
    for (uint32_t number = std::max(ranges[range].first, within.first); number <= last; ++number) {
      matches[number] = std::max(matches[number], kind);
      used_[pattern][range] = true;
    }
  }
}

void Matcher::match_ids(const std::string& module, const protocol::TestInfo& test,
                        std::vector<Match>& matches) {
  const std::string test_name = base::lower_case(test.name);
  for (uint32_t number = 0; number < test.subtest_count(); ++number) {
    const std::string id = base::lower_case(protocol::subtest_id(module, test.name, test.label_of(number)));
    match_name(id, Match::by_name, {number, number}, matches);
    for (const size_t index : globs_) {
      const Pattern& glob = patterns_[index];
      if (fnmatch(glob.name.c_str(), id.c_str(), 0) != 0) continue;
      const bool names_test =
          glob.name.find(test_name, glob.name.starts_with('*') ? 0 : glob.name.find('/')) !=
          std::string::npos;
      match_ranges(index, names_test ? Match::by_name : Match::by_chance, {number, number}, matches);
    }
  }
}

std::vector<std::string> Matcher::explain_misses(const std::vector<Module>& modules, size_t most) const {
  std::vector<std::string> messages;
  size_t misses = 0;
  for (size_t index = 0; index < patterns_.size(); ++index) {
    const bool has_miss = std::find(used_[index].begin(), used_[index].end(), false) != used_[index].end();
    if (has_miss && ++misses <= most) messages.push_back(explain_miss(patterns_[index], modules));
  }
  if (misses > most) messages.push_back(fmt::format("and {} more that match nothing", misses - most));
  return messages;
}

}  // namespace ocltst::runner
