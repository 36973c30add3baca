// ocltst's side of the file that it shares with a player.
#pragma once

#include "replay_rig.hpp"

namespace ocltst::replay {

// Writes the file, and gives the player that reads it.
runner::Program program_for(const Replay& replay, const std::filesystem::path& exchange_file);

// Reads the file, and removes it.
ReplayOutcome outcome_of(const Replay& replay, runner::ProgramOutcome ended,
                         const std::filesystem::path& exchange_file);

}  // namespace ocltst::replay
