#include "reducer.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>

#include <ocltst/process/interruption.hpp>

namespace ocltst::fuzz {
namespace {

constexpr double longest_reduction_seconds = 150;
// A race shows only now and then, so the last candidates are tried again until they have had this much of the
// time.
constexpr double share_for_luck = 0.2;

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
  const bool is_wild = parent.symptom.is_vague() && !parent.symptom.is_wrong_data();
  const auto purpose =
      is_wild || parent.symptom.kind == "crash" ? CaseRig::Purpose::reduce_crash : CaseRig::Purpose::reduce;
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
  const double start = runner::watch_time();
  const double deadline = start + longest_reduction_seconds;
  double last_step = start;
  size_t place = 0;
  for (double now = start; now < deadline;) {
    auto smaller = smaller_than(rig, steps.back(), place, deadline);
    now = runner::watch_time();
    if (smaller) {
      steps.push_back(std::move(*smaller));
      last_step = now;
    } else if (now - last_step >= share_for_luck * (now - start)) {
      break;
    }
  }
}

}  // namespace ocltst::fuzz
