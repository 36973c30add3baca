#pragma once

#include <list>
#include <vector>

#include "case_rig.hpp"
#include "causes.hpp"

namespace ocltst::fuzz {

// Takes failures to findings: sets repeats aside, runs the rest again, reduces them, and checks the files.
class Triage {
 public:
  Triage(CaseRig& rig, Causes& causes, FuzzLog& log) : rig_(rig), causes_(causes), log_(log) {}

  // Starts nothing.
  void add(CaseRun failure);
  // Starts to run new suspects again, each in a worker of its own, while there is room.
  void confirm();

  // Whether a suspect is ready for `examine_next`. If `only_certain`, one that cannot be a repeat.
  bool has_suspect(bool only_certain) { return next_suspect(only_certain) != suspects_.end(); }
  void examine_next(bool only_certain);

  // When the campaign is cut short: writes what is certainly new as it is, and runs nothing.
  void keep_unfinished();

  bool has_finding() const;
  // The failures that are neither in a finding nor put down to one, for the user.
  std::vector<std::string> doubts() const;

 private:
  struct Suspect {
    enum class State { fresh, confirming, confirmed };
    CaseRun run;
    State state = State::fresh;
    int tries = 0;
    uint64_t repeats = 0;
    double wasted_seconds = 0;
  };
  using Suspects = std::list<Suspect>;

  bool is_repeat(const CaseRun& run);
  bool is_certainly_new(const CaseRun& run) const;
  void take_second_run(Suspects::iterator suspect, CaseRun run);
  Suspects::iterator next_suspect(bool only_certain);
  void check_earlier(Cause& cause);
  void conclude(const Suspect& suspect, double started);
  void record(const CaseRun& run, const std::string& checked, const Suspect& suspect, double started);
  void give_up(const CaseRun& run, const std::string& why);

  CaseRig& rig_;
  Causes& causes_;
  FuzzLog& log_;
  Suspects suspects_;
  std::vector<CaseRun> steps_;                       // Of the reduction that is under way.
  std::map<std::string, int> given_up_;              // By symptom.
  std::map<std::string, double> examining_seconds_;  // By generator.
  std::string first_given_up_;
  uint64_t unexamined_ = 0;
};

}  // namespace ocltst::fuzz
