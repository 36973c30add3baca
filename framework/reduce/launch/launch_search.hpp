// The smallest launch so far that shows a failure. A pass offers it others.
#pragma once

#include <functional>

#include "checks.hpp"

namespace ocltst::reduce {

// A candidate gets only the runs that it takes to see the failure. The other checks are made now and then. If
// one objects, the search goes back to the last candidate that it passes, and makes that check always.
class LaunchSearch {
 public:
  // `first` has shown the failure.
  LaunchSearch(Checks& checks, Trial first, uint32_t workers);

  const Checks& checks() const { return checks_; }
  uint32_t workers() const { return workers_; }
  size_t tries() const { return tries_; }
  const Trial& current() const { return history_.back(); }
  // The last that has passed every check, and what each made of that.
  const Trial& checked() const { return history_.front(); }
  const std::map<Run, Opinion>& opinions() const { return opinions_; }

  // Also of a crash, since a kernel test must compare something.
  void keep_a_memory() { keeps_a_memory_ = !current().launch.memories.empty(); }
  // Until this, a candidate must keep the launch's meaning.
  void consult_checkers();
  // Whether one finds that the result may not be defined. Many real kernels have such a fault, as at an edge,
  // so a candidate may keep the kinds that are there. Once a kind has gone, it may not come back.
  bool has_faults() const;
  // Whether anything could tell that a candidate with another meaning is valid, and fails for the same cause.
  bool may_change_meaning() const;
  // The same for a part of its items, which may be few enough for Oclgrind where all are not.
  bool may_take_out_items() const;
  // Whether Oclgrind sees each access of each candidate, and has found none out of bounds.
  bool watches_bounds() const;

  // False for each that Oclgrind refuses, which takes a fraction of the suspect's time.
  std::vector<bool> screen(const std::vector<Trial*>& candidates);
  // False if it has been tried, or has lost the output.
  bool is_worth_a_run(const Trial& trial) const;
  // Says of each whether it shows the failure. The first that does becomes the current one.
  std::vector<bool> offer(std::vector<Trial> candidates);
  // Offers them in order, until one shows it.
  bool take_first(std::vector<Trial> candidates);
  bool take_first_faultless(std::vector<Trial> candidates);
  using Change = std::function<void(Launch&)>;
  Trial changed(const Change& change) const;
  // All at once, or else as many as halving finds.
  void take_all(std::span<const Change> changes);

  // Makes the checks that the current one has not had. False if the search had to go back.
  bool check();
  // Such as "12 lines, 1 item and 8 bytes of data".
  static std::string describe(const Launch& launch);

 private:
  // Whether Oclgrind runs it, and gives the right data.
  bool is_simulated() const;
  std::vector<Run> runs_for_each(const Launch& launch) const;
  bool passes(const Trial& trial, Run run) const;
  std::vector<Run> objectors_to(Trial& trial, const std::vector<Run>& runs);

  Checks& checks_;
  uint32_t workers_;
  std::vector<Trial> history_;  // Those that have been current since the last that passed every check.
  std::map<Run, Opinion> opinions_;
  std::set<Run> strict_;  // They have had to send the search back.
  std::set<size_t> tried_;
  size_t tries_ = 0;
  bool keeps_a_memory_ = false;
};

}  // namespace ocltst::reduce
