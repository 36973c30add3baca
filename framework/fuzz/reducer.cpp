#include "reducer.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>

#include <ocltst/process/interruption.hpp>

namespace ocltst::fuzz {
namespace {

constexpr double longest_reduction_seconds = 150;

// Each hang that is met costs this much.
double patience_for(const CaseRig& rig, const CaseRun& run) {
  constexpr double shortest = 2;
  constexpr double for_a_hang = 4;
  const double wanted = run.symptom.is_hang() ? for_a_hang : std::max(shortest, 3 * run.result.seconds);
  return std::min(wanted, rig.long_timeout_seconds());
}

// Tries the candidates of `parent` side by side, once round from `place`, which it moves to the first that is
// still untried. Gives the first to show the symptom.
std::optional<CaseRun> smaller_than(CaseRig& rig, const CaseRun& parent, size_t& place, double deadline) {
  struct Round {
    std::set<size_t> open;  // Counted from the start.
    std::optional<CaseRun> taken;
  };
  // Shared, as a candidate may still be running when another is taken.
  const auto round = std::make_shared<Round>();
  const auto purpose =
      parent.symptom.kind == "crash" ? CaseRig::Purpose::reduce_crash : CaseRig::Purpose::reduce;
  const size_t start = place < parent.candidates ? place : 0;
  for (size_t tried = 0; !round->taken && runner::watch_time() < deadline;) {
    if (tried < parent.candidates && rig.has_room()) {
      CaseName name = parent.name;
      name.edits.push_back((start + tried) % parent.candidates);
      round->open.insert(tried);
      rig.start(std::move(name), purpose, patience_for(rig, parent),
                [round, turn = tried++, symptom = parent.symptom](CaseRun run) {
                  if (!run.shows(symptom)) {
                    round->open.erase(turn);
                  } else if (!round->taken) {
                    round->taken = std::move(run);
                  }
                });
    } else if (tried == parent.candidates && round->open.empty()) {
      break;
    } else {
      rig.attend();
    }
  }
  if (round->taken) place = (start + *round->open.begin()) % parent.candidates;
  return round->taken;
}

}  // namespace

void reduce(CaseRig& rig, std::vector<CaseRun>& steps) {
  const double deadline = runner::watch_time() + longest_reduction_seconds;
  for (size_t place = 0; auto smaller = smaller_than(rig, steps.back(), place, deadline);)
    steps.push_back(std::move(*smaller));
}

}  // namespace ocltst::fuzz
