#pragma once

#include "launch.hpp"

namespace ocltst::replay {

// Why a step cannot stand alone as a Launch.
struct NoPlainLaunch : std::runtime_error {
  using runtime_error::runtime_error;
};

// The launch at that position of a script with outputs; or, for a build, its program. Throws NoPlainLaunch.
Launch launch_at(const Script& script, Index position);

}  // namespace ocltst::replay
