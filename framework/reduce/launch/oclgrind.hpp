// Oclgrind, a simulator that reports undefined behaviour, as one more driver.
#pragma once

#include <set>

#include "trial.hpp"

namespace ocltst::reduce {

class Oclgrind {
 public:
  // Throws a message for the user if it is not installed, or does not load.
  Oclgrind();

  replay::Replay replay_of(Launch launch) const;
  // Of more, it runs only the first and the last group.
  static bool runs_all_of(const Launch& launch);
  // That check gives up on much that the others can run. False if it was off already.
  bool stop_tracking_uninitialised() { return std::exchange(tracks_uninitialised_, false); }
  bool tracks_uninitialised() const { return tracks_uninitialised_; }

  static bool has_given_up(const ReplayOutcome& outcome);
  // The kinds, such as "a data race".
  static std::set<std::string> complaints_in(const ReplayOutcome& outcome);

 private:
  ReplaySide side_;
  bool tracks_uninitialised_ = true;
};

}  // namespace ocltst::reduce
