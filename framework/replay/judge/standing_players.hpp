// Runs launches in players that stay. A driver's first build in a process can take ten times as long as the
// next.
#pragma once

#include <list>

#include <ocltst/runner/program/standing_program.hpp>

#include "replay_rig.hpp"

namespace ocltst::replay {

class StandingPlayers {
 public:
  explicit StandingPlayers(uint32_t workers) : workers_(workers) {}

  // Each replay has launches. Throws runner::Interrupted, or a message for the user if a device has gone.
  std::vector<ReplayOutcome> run_all(const std::vector<Replay>& replays, double timeout_seconds);

 private:
  struct Player {
    const ReplaySide* side = nullptr;
    runner::Environment environment;
    std::filesystem::path exchange_file;
    std::optional<runner::StandingProgram> program;
    size_t job = 0;  // The place of its replay.
    uint64_t bytes_held = 0;
  };

  std::list<Player>::iterator idle_player_for(const Replay& replay);
  // Moves one into `busy`.
  Player& start(const Replay& replay, std::list<Player>& busy);

  uint32_t workers_;
  runner::TemporaryFolder scratch_;
  size_t started_ = 0;
  std::list<Player> idle_;
};

}  // namespace ocltst::replay
