// The runs that a candidate can be given, and what each makes of it.
#pragma once

#include <ocltst/replay/judge/standing_players.hpp>

#include "launch_failure.hpp"
#include "oclgrind.hpp"

namespace ocltst::reduce {

struct Opinion {
  bool could_run = false;
  // Each is a sign that the result is not defined, such as "a data race".
  std::set<std::string> faults;
  // From the best to the worst. A checker that gives other data may be the one that is wrong.
  enum class Data : uint8_t { same, rounded, other };
  Data data = Data::same;

  bool is_clean() const { return could_run && faults.empty() && data == Data::same; }
  bool is_no_worse_than(const Opinion& earlier) const;
};

class Checks {
 public:
  Checks(const replay::ReplayOptions& options, const ReplaySide& suspect, const ReplaySide* reference);

  const ReplaySide& suspect() const { return suspect_; }
  const ReplaySide* reference() const { return reference_; }
  double full_timeout() const { return full_timeout_; }
  // What a launch of ocltst's own leaves in its first memory, on the suspect or else on the reference.
  std::optional<std::string> answer_to(const Launch& launch);

  // Runs it on both sides. False if it shows no failure.
  bool find_failure(Trial& trial);
  const LaunchFailure& failure() const { return *failure_; }

  // Those that can tell anything of this failure, less the suspect.
  std::vector<Run> checkers_of(const Launch& launch) const;
  // Makes those of the runs that each has not had, side by side.
  void run(const std::vector<Trial*>& trials, const std::vector<Run>& runs);
  // The suspect's run is then from a new process, as the reader's will be. An earlier candidate may have left
  // its mark on the one that it shared.
  void run_afresh(Trial& trial, const std::vector<Run>& runs);
  void stop_sharing_processes() { shares_processes_ = false; }
  // Runs the checkers on the first trial that they see.
  void consult(Trial& trial);

  // The output as it should be, by the best witness that has run. Null if none has.
  const std::string* right_output(const Trial& trial) const;
  bool shows_failure(const Trial& trial) const;
  Opinion opinion(const Trial& trial, Run run) const;
  // Such as "the reference with -cl-opt-disable".
  std::string name_of(const Trial& trial, Run run) const;
  // Empty if it is there.
  const std::string& lack_of_oclgrind() const { return lack_of_oclgrind_; }

 private:
  // Leaves out what keeps Oclgrind from running it.
  void fit_oclgrind_to(Trial& trial);
  replay::Replay replay_of(const Trial& trial, Run run) const;
  Opinion::Data compared(const LaunchMemory& memory, std::string_view right, std::string_view other) const;
  Opinion::Data partial_simulation_against(const Trial& trial, std::string_view right) const;
  Opinion opinion_of_poisoned(const Trial& trial) const;

  replay::StandingPlayers players_;
  bool shares_processes_ = true;
  replay::Tolerance tolerance_;
  const ReplaySide& suspect_;
  const ReplaySide* reference_;
  std::optional<Oclgrind> oclgrind_;
  std::string lack_of_oclgrind_;
  bool seeks_races_by_order_ = false;
  std::optional<LaunchFailure> failure_;
  double full_timeout_;
  std::map<Run, double> timeouts_;
};

}  // namespace ocltst::reduce
