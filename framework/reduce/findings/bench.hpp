// One of a run's devices, reached as the run did: it reruns sub-tests, and builds and runs C files.
#pragma once

#include <ocltst/replay/judge/replay_rig.hpp>
#include <ocltst/runner/selection/selection.hpp>

namespace ocltst::findings {

// Several threads may use one, each with folders of its own.
struct Bench {
  // Of a run in the folder. Throws Obstacle if there is no result.
  results::Result rerun(const runner::Subtest& subtest, const std::filesystem::path& folder,
                        bool under_capture, std::optional<double> timeout_seconds) const;

  // `emulated` is as a result has it.
  runner::ProgramOutcome run(const std::filesystem::path& program, const std::vector<std::string>& emulated,
                             double timeout_seconds) const;

  // -p, -g and the way to the driver.
  std::vector<std::string> words() const;

  replay::ReplaySide side;
  results::RunOptions options;
};

// Gives the program, which is in the folder. Throws Obstacle.
std::filesystem::path build_c(std::string_view source, const std::filesystem::path& folder);

// Runs ocltst to its end. After `limit_seconds` it is asked to stop, as by Ctrl-C. Gives what it printed.
std::string run_ocltst(std::vector<std::string> arguments,
                       std::optional<double> limit_seconds = std::nullopt);

}  // namespace ocltst::findings
