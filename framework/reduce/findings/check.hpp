// Makes a script demand what its sub-test's failing check did.
#pragma once

#include "check_text.hpp"
#include "recorded_failure.hpp"

namespace ocltst::findings {

struct Check {
  enum class Subject : uint8_t { call, data, all };

  replay::Index step = replay::none;  // The last that it needs.
  Subject subject = Subject::call;    // What decides the right outcome.
  // If it has no lines, the step's own line checks it. With a subject of `all` they go at the end.
  CheckText text;
  bool may_vary = false;  // Another wrong value shows the same failure.
  std::string definitions;
  std::string before;  // The step, or with a subject of `all` the first launch.
};

// Changes the script. Throws Obstacle.
Check demand_check(replay::Script& script, const RecordedFailure& record, std::string_view message);

// The last step of a call that was made before the failure.
replay::Index last_step(const replay::Script& script, const RecordedFailure& record);

}  // namespace ocltst::findings
