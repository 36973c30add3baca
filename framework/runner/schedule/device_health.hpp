// A crash or a hang can take the device with it, and every later result would then be noise.
#pragma once

#include <optional>
#include <string>

#include <ocltst/process/worker.hpp>

#include "job.hpp"

namespace ocltst::runner {

// Why the device does not answer a fresh worker, if it does not.
std::optional<std::string> find_device_problem(const Setting& setting, std::optional<double> timeout_seconds);

// Runs the user's shell command, and says how it ended and what it printed.
std::string run_recovery(const std::string& command, const results::Device& device);

struct Revival {
  std::string story;
  bool answers = false;
};

// Runs --recover, if there is one, and asks the device again. `story` says what happened to it.
Revival revive(const Setting& setting, const results::RunOptions& options, std::string story);

}  // namespace ocltst::runner
