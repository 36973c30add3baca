// What a sweep does alike for a sub-test and for a program: which calls to fail, and what to make of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <ocltst/campaigns/campaign_log.hpp>
#include <ocltst/campaigns/fault_notes.hpp>

namespace ocltst::campaigns {

struct SweepOptions {
  std::string calls = "*";     // As the fault wrapper's `call`.
  std::string error;           // As its `error`. Empty for its default.
  uint64_t most_alike = 1000;  // Of one function's calls, since a loop that polls may make millions.
  bool lists_all = false;      // Else the console shows only the trials that went wrong.

  // For the run with no fault.
  std::vector<std::string> counting_wrappers() const;
};

// How one run ended.
struct Ending {
  enum class Way { by_itself, crashed, hung };

  Way way = Way::by_itself;
  std::string death;
  std::string complaint;  // The test's failure or skip, or the program's exit code if not 0.
  std::vector<results::Statement> findings;  // Of the check wrapper.
  std::string unwatched;                     // Why it may have missed some.
  FaultNotes notes;
  double seconds = 0;
};

// The sweep of one sub-test or program. A call is named by its function and its number among that
// function's calls, which other threads and loops that poll disturb less than its number among all.
class SweepPlan {
 public:
  SweepPlan(std::string id, Ending untouched, const SweepOptions& options);

  size_t size() const { return calls_.size(); }
  std::vector<std::string> wrappers_of(size_t trial) const;

  // Whether the trial crashed, hung, leaked or misused an object.
  bool went_wrong(size_t trial, const Ending& ending) const;
  void record(size_t trial, const Ending& ending, std::string rerun);

  // Completes `conclusion`, once every trial is recorded.
  void conclude(Conclusion& conclusion, const std::string& untouched_rerun);

 private:
  struct Call {
    std::string function;
    uint64_t nth = 0;
  };
  struct Recorded {
    uint64_t order = 0;
    bool went_wrong = false;
    results::Trial trial;
  };

  std::vector<results::Statement> new_findings(const Call& call, const Ending& ending) const;

  std::string id_;
  Ending untouched_;
  const SweepOptions& options_;
  std::vector<Call> calls_;
  std::vector<std::string> gaps_;  // What keeps the sweep from being whole.
  std::vector<Recorded> recorded_;
  bool has_fired_ = false;
  double seconds_ = 0;
};

}  // namespace ocltst::campaigns
