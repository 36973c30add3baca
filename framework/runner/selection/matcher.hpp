#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "modules.hpp"
#include "pattern.hpp"

namespace ocltst::runner {

// `by_name` is a match that spells out the test's name, which is how a slow test is asked for.
enum class Match : uint8_t { none, by_chance, by_name };

// Applies patterns to tests. Only globs are tried one by one, so a list of ids may be as long as the suite.
class Matcher {
 public:
  explicit Matcher(const std::vector<Entry>& entries);

  bool is_empty() const { return patterns_.empty(); }

  // For each of the test's sub-tests.
  std::vector<Match> match(const Module& module, const protocol::TestInfo& test);

  // A message for each of the first `most` patterns that have matched nothing, then one that counts the rest.
  std::vector<std::string> explain_misses(const std::vector<Module>& modules, size_t most) const;

 private:
  void match_ids(const std::string& module, const protocol::TestInfo& test, std::vector<Match>& matches);
  void match_name(const std::string& name, Match kind, NumberRange within, std::vector<Match>& matches);
  void match_ranges(size_t pattern, Match kind, NumberRange within, std::vector<Match>& matches);

  std::vector<Pattern> patterns_;
  std::vector<std::vector<bool>> used_;  // By pattern and range.
  std::unordered_multimap<std::string, size_t> by_name_;
  std::vector<size_t> globs_;
  bool has_ids_ = false;
};

}  // namespace ocltst::runner
