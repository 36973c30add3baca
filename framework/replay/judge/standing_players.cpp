#include "standing_players.hpp"

#include <ocltst/process/interruption.hpp>

#include "player_exchange.hpp"

namespace ocltst::replay {
namespace {

// A player releases nothing. On a GPU, a context counts for more than the data.
constexpr uint64_t most_bytes_held = uint64_t{256} << 20;
constexpr uint64_t bytes_of_context = uint64_t{8} << 20;

uint64_t bytes_held_after(const Replay& replay) {
  constexpr uint64_t copies = 4;
  uint64_t bytes = bytes_of_context;
  for (const Launch& launch : replay.launches) {
    for (const LaunchMemory& memory : launch.memories) bytes += copies * memory.before.size();
  }
  return bytes;
}

}  // namespace

std::list<StandingPlayers::Player>::iterator StandingPlayers::idle_player_for(const Replay& replay) {
  return std::ranges::find_if(idle_, [&](const Player& one) {
    return one.side == replay.side && one.environment == replay.environment;
  });
}

StandingPlayers::Player& StandingPlayers::start(const Replay& replay, std::list<Player>& busy) {
  idle_.remove_if([](Player& one) { return one.program->has_ended(); });
  const auto fitting = idle_player_for(replay);
  if (fitting != idle_.end() && replay.may_share_process) {
    busy.splice(busy.end(), idle_, fitting);
  } else {
    busy.emplace_back(replay.side, replay.environment, scratch_.path() / std::to_string(++started_));
  }
  Player& player = busy.back();
  Replay with_folder = replay;
  with_folder.files_folder = player.exchange_file.string() + "-files";
  const runner::Program program = program_for(with_folder, player.exchange_file);
  if (!player.program) player.program.emplace(program);
  return player;
}

std::vector<ReplayOutcome> StandingPlayers::run_all(const std::vector<Replay>& replays,
                                                    double timeout_seconds) {
  std::vector<ReplayOutcome> outcomes(replays.size());
  std::list<Player> busy;
  for (size_t next = 0; next < replays.size() || !busy.empty();) {
    for (; next < replays.size() && busy.size() < workers_; ++next) {
      Player& player = start(replays[next], busy);
      player.job = next;
      player.program->start_job(timeout_seconds);
    }
    std::vector<pollfd> descriptors;
    for (const Player& player : busy) player.program->add_descriptors(descriptors);
    runner::wait_for_any(descriptors);
    for (auto rest = busy.begin(); rest != busy.end();) {
      const auto player = rest++;
      std::optional<runner::ProgramOutcome> ended = player->program->attend();
      if (!ended) continue;
      const Replay& replay = replays[player->job];
      ReplayOutcome& outcome = outcomes[player->job];
      outcome = outcome_of(replay, *std::move(ended), player->exchange_file);
      if (outcome.report.lacks_device) throw std::runtime_error(outcome.report.message);
      outcome.has_shared_process = player->bytes_held > 0;
      player->bytes_held += bytes_held_after(replay);
      if (replay.may_share_process && player->bytes_held < most_bytes_held) {
        idle_.splice(idle_.end(), busy, player);
      } else {
        busy.erase(player);
      }
    }
  }
  return outcomes;
}

}  // namespace ocltst::replay
