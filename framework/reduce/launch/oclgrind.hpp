// Oclgrind, a simulator that reports undefined behaviour, as one more driver.
#pragma once

#include <set>

#include "trial.hpp"

namespace ocltst::reduce {

class Oclgrind {
 public:
  // Throws a message for the user if it is not installed, or does not load.
  Oclgrind();

  replay::Replay replay_of(const Trial& trial) const;
  // Of more, it runs only the first and the last group.
  static bool runs_all_of(const Launch& launch);
  // That check gives up on much that the others can run. False if it was off already.
  bool stop_tracking_uninitialised() { return std::exchange(tracks_uninitialised_, false); }
  // The same for the guards, which an old language or an odd use of a constant may not build with.
  bool stop_guarding() { return std::exchange(guards_, false); }
  // Oclgrind 21.10 builds nothing as OpenCL C 3.0, though most such kernels are valid in 1.2 too.
  bool use_older_language(const Launch& launch);
  // With the checks that are left out, such as "Oclgrind (less uninitialised values)".
  std::string name(const Trial& trial) const;

  static bool has_given_up(const ReplayOutcome& outcome);
  // The kinds, such as "a data race".
  static std::set<std::string> complaints_in(const ReplayOutcome& outcome);

 private:
  ReplaySide side_;
  bool tracks_uninitialised_ = true;
  bool guards_ = true;
  bool uses_older_language_ = false;
};

}  // namespace ocltst::reduce
