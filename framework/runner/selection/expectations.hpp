// What a team already knows of its driver, in deqp-runner's formats.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <ocltst/results/records.hpp>

#include "selection.hpp"

namespace ocltst::runner {

struct ExpectationLists {
  std::vector<Entry> baseline;
  std::vector<Entry> flakes;
  std::vector<Entry> skips;
};

class RegexList;

// Any thread may use it.
class Expectations {
 public:
  // Throws a message that names the file and line. `lists` must outlive it.
  Expectations(const ExpectationLists& lists, const results::RunOptions& options);
  ~Expectations();

  // Warnings of entries that match no sub-test. Those about an installed module that is not among `modules`
  // are left out, so that one baseline serves a run of any part of the suite.
  std::vector<std::string> explain_misses(const std::vector<Module>& modules) const;

  std::optional<std::string> reason_to_skip(const Subtest& subtest) const;

  // Throws a message that names the lines, if all of `subtests` are to be skipped.
  void require_something_to_run(const std::vector<Subtest>& subtests) const;

  // Sets the verdict, and what the baseline says of it.
  void judge(results::Result& result) const;

 private:
  struct Known {
    std::optional<results::Status> status;  // None for a flake.
    const Entry* entry;
    bool allows_crash;
    std::string_view comment;
  };

  void add_to_baseline(const Entry& entry, std::string_view comment);

  std::unordered_map<std::string, Known> baseline_;  // By id, in lower case.
  std::unique_ptr<RegexList> flakes_;
  std::unique_ptr<RegexList> skips_;
  bool fail_on_skip_;
  std::vector<results::Severity> fail_on_;
};

}  // namespace ocltst::runner
