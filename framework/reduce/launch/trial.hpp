// A launch that may show the failure, and how it has run so far.
#pragma once

#include <map>

#include <ocltst/reduce/draft/draft.hpp>
#include <ocltst/replay/judge/replay.hpp>

namespace ocltst::reduce {

using replay::Launch;
using replay::LaunchArgument;
using replay::LaunchMemory;
using replay::ReplayOutcome;
using replay::ReplaySide;

// In the order in which a candidate meets them. Oclgrind is quick, and keeps a wild kernel off a real device.
enum class Run : uint8_t { oclgrind, suspect, reference, poisoned, unoptimised, reordered };

struct Trial {
  // Of wrong data, the one memory that is compared has `expected`.
  Launch launch;
  std::optional<Draft> draft;  // Of the launch's program. Its parameters go with the arguments.
  std::map<Run, ReplayOutcome> outcomes;
  bool computes_as_recorded = false;  // Otherwise `expected` is out of date.

  // To be changed into another candidate.
  Trial unrun() const { return {launch, draft}; }
  // Null unless that run was made and came to its end.
  const std::vector<std::string>* memories_after(Run run) const {
    const auto found = outcomes.find(run);
    return found == outcomes.end() || !found->second.is_same() || found->second.memories.empty()
               ? nullptr
               : found->second.memories.data();
  }
};

}  // namespace ocltst::reduce
