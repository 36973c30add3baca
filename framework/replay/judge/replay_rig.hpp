// Runs replays, each in a process of its own.
#pragma once

#include <filesystem>

#include <ocltst/process/temporary_folder.hpp>
#include <ocltst/replay/launch/launch.hpp>
#include <ocltst/replay/script/candidate.hpp>
#include <ocltst/replay/script/wrong_output.hpp>
#include <ocltst/runner/devices/devices.hpp>
#include <ocltst/runner/program/program.hpp>

namespace ocltst::replay {

// A device, and the way to it.
struct ReplaySide {
  // Throws a message for the user if there is no such device, or a wrapper is bad.
  ReplaySide(protocol::Configure way, const runner::DeviceWish& wish);
  ReplaySide(results::Device found, protocol::Configure way)
      : configuration(std::move(way)), device(std::move(found)) {}

  // Such as "NAME on PLATFORM, driver 3.1, under WRAPPER".
  std::string description() const;

  protocol::Configure configuration;
  results::Device device;
};

struct Replay {
  std::filesystem::path capture;
  const ReplaySide* side = nullptr;
  Request request;
  Candidate candidate;
  std::vector<std::string> wrappers;  // They go before the side's own.
  std::filesystem::path files_folder;
  std::vector<Launch> launches;  // If there are any, they run one after the other in the place of a capture.
  runner::Environment environment;
  bool may_share_process = false;  // With earlier launches, among StandingPlayers.
};

struct ReplayOutcome {
  Report report;
  bool has_hung = false;
  int signal = 0;  // Of a death, one of these two.
  std::optional<int> exit_code;
  std::string death;  // As ProgramOutcome has it.
  std::vector<runner::WrapperNote> findings;
  std::vector<runner::WrapperNote> warnings;
  std::vector<std::string> doubts;  // As ProgramOutcome has them.
  std::string output;
  std::vector<WrongOutput> wrong_outputs;  // Also those within the tolerance. They do not end a replay.
  std::vector<std::vector<std::string>> memories;  // After each launch that has ended.
  double seconds = 0;
  bool has_shared_process = false;

  bool is_same() const { return report.ending == Ending::same && death.empty(); }
  bool is_unusable() const { return report.ending == Ending::unusable; }
  bool is_unfit() const { return report.ending == Ending::unfit; }
  // With the same kind of difference, error code, signal or exit code, wherever that came.
  bool ends_like(const ReplayOutcome& other) const;
  // Also true if the other has none.
  bool has_frames_of(const ReplayOutcome& other) const {
    return other.report.frames[0] == 0 || report.frames == other.report.frames;
  }
  // Such as "clFinish: expected CL_SUCCESS, got CL_OUT_OF_RESOURCES".
  std::string symptom() const;
};

// Such as "check: double release: ...".
std::string spelled(const runner::WrapperNote& finding);

class ReplayRig {
 public:
  explicit ReplayRig(uint32_t workers) : workers_(workers) {}

  // A name that has not been used, in a folder that goes with the rig.
  std::filesystem::path new_path() { return scratch_.path() / std::to_string(++path_count_); }

  // Throws runner::Interrupted.
  std::vector<ReplayOutcome> run_all(const std::vector<Replay>& replays, double timeout_seconds);
  // Also throws a message for the user if the capture cannot be replayed, or does not fit the device.
  ReplayOutcome run(const Replay& replay, double timeout_seconds);

 private:
  uint32_t workers_;
  runner::TemporaryFolder scratch_;
  size_t path_count_ = 0;
};

}  // namespace ocltst::replay
