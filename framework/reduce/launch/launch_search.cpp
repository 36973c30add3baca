#include "launch_search.hpp"

#include <fmt/format.h>

#include <ocltst/replay/judge/replay_common.hpp>

#include "memories.hpp"

namespace ocltst::reduce {
namespace {

size_t hash_of(const Launch& launch) { return std::hash<std::string>()(encoded(std::vector{launch})); }

}  // namespace

LaunchSearch::LaunchSearch(Checks& checks, Trial first, uint32_t workers)
    : checks_(checks), workers_(workers) {
  history_.push_back(std::move(first));
  if (checks.reference()) opinions_[Run::reference] = {.could_run = true};
}

void LaunchSearch::consult_checkers() {
  history_.erase(history_.begin(), history_.end() - 1);
  checks_.consult(history_[0]);
  for (const Run run : checks_.checkers_of(current().launch))
    opinions_[run] = checks_.opinion(current(), run);
  const auto poisoned = opinions_.find(Run::poisoned);
  if (poisoned == opinions_.end() || poisoned->second.faults.empty()) return;
  throw std::runtime_error(
      fmt::format("the launch's own result is not defined, so the driver is not to blame: {} shows {}",
                  checks_.name_of(Run::poisoned), fmt::join(poisoned->second.faults, " and ")));
}

bool LaunchSearch::may_change_meaning() const {
  if (checks_.reference()) return true;
  if (checks_.failure().is_wrong_data()) return false;
  return !checks_.failure().is_vague() || watches_bounds();
}

bool LaunchSearch::watches_bounds() const {
  const auto found = opinions_.find(Run::oclgrind);
  return found != opinions_.end() && found->second.could_run && Oclgrind::runs_all_of(current().launch) &&
         std::ranges::none_of(found->second.faults,
                              [](const auto& one) { return one.ends_with("out of bounds"); });
}

std::vector<Run> LaunchSearch::runs_for_each(const Launch& launch) const {
  std::set<Run> runs = strict_;
  runs.insert(Run::suspect);
  const auto oclgrind = opinions_.find(Run::oclgrind);
  const bool is_simulated = oclgrind != opinions_.end() && oclgrind->second.could_run;
  if (is_simulated) runs.insert(Run::oclgrind);
  // While the two agree, Oclgrind says what is right in a fraction of the reference's time.
  const bool stands_in =
      is_simulated && oclgrind->second.data != Opinion::Data::other && Oclgrind::runs_all_of(launch);
  std::vector<Run> ordered(runs.begin(), runs.end());
  if (checks_.reference() && !stands_in) {
    std::erase(ordered, Run::reference);
    ordered.insert(std::ranges::find(ordered, Run::suspect) + !checks_.failure().is_wrong_data(),
                   Run::reference);
  }
  return ordered;
}

bool LaunchSearch::passes(const Trial& trial, Run run) const {
  if (run == Run::suspect) return checks_.shows_failure(trial);
  if (!opinions_.contains(run) || !trial.outcomes.contains(run)) return true;
  if (!checks_.opinion(trial, run).is_no_worse_than(opinions_.at(run))) return false;
  // The reference may overrule the one that stood in for it.
  return run != Run::reference || (passes(trial, Run::oclgrind) &&
                                   (!trial.outcomes.contains(Run::suspect) || passes(trial, Run::suspect)));
}

std::vector<bool> LaunchSearch::offer(std::vector<Trial> candidates) {
  std::map<Trial*, std::vector<Run>> left;
  for (Trial& candidate : candidates) {
    const bool has_output = !checks_.failure().is_wrong_data() || output_of(candidate.launch) != replay::none;
    if (has_output && !tried_.contains(hash_of(candidate.launch)))
      left[&candidate] = runs_for_each(candidate.launch);
  }
  tries_ += left.size();
  const auto is_done = [](const auto& entry) { return entry.second.empty(); };
  while (!std::ranges::all_of(left, is_done)) {
    const Run run = std::ranges::find_if_not(left, is_done)->second.front();
    std::vector<Trial*> trials;
    for (auto& [trial, runs] : left) {
      if (runs.empty() || runs.front() != run) continue;
      runs.erase(runs.begin());
      trials.push_back(trial);
    }
    checks_.run(trials, {run});
    for (Trial* const trial : trials) {
      if (passes(*trial, run)) continue;
      if (getenv("DBG")) fmt::print("    refused by {}\n", checks_.name_of(run));
      tried_.insert(hash_of(trial->launch));
      left.erase(trial);
    }
  }
  std::vector<bool> shows;
  shows.reserve(candidates.size());
  for (Trial& candidate : candidates) shows.push_back(left.contains(&candidate));
  if (left.empty()) return shows;
  const std::string before = describe(current().launch);
  history_.push_back(std::move(*left.begin()->first));
  if (const std::string now = describe(current().launch); now != before)
    fmt::print("it shows with {}, after {}\n", now, replay::counted(tries_, "candidate"));
  std::fflush(stdout);
  constexpr size_t most_unchecked = 12;
  if (history_.size() > most_unchecked) check();
  return shows;
}

bool LaunchSearch::take_first(std::vector<Trial> candidates) {
  std::set<size_t> seen = {hash_of(current().launch)};
  std::erase_if(candidates, [&](const Trial& one) { return !seen.insert(hash_of(one.launch)).second; });
  for (auto next = candidates.begin(); next != candidates.end();) {
    const auto end = next + std::min<ptrdiff_t>(workers_, candidates.end() - next);
    const std::vector<bool> shows = offer({std::move_iterator(next), std::move_iterator(end)});
    if (std::ranges::count(shows, true) > 0) return true;
    next = end;
  }
  return false;
}

Trial LaunchSearch::changed(const Change& change) const {
  Trial trial = current().unrun();
  change(trial.launch);
  return trial;
}

void LaunchSearch::take_all(std::span<const Change> changes) {
  const Trial all = changed([&](Launch& launch) {
    for (const Change& change : changes) change(launch);
  });
  if (take_first({all}) || changes.size() <= 1) return;
  take_all(changes.first(changes.size() / 2));
  take_all(changes.subspan(changes.size() / 2));
}

std::vector<Run> LaunchSearch::objectors_to(Trial& trial, const std::vector<Run>& runs) {
  std::vector<Run> needed = runs;
  // The others are compared with it.
  if (checks_.reference() && std::ranges::count(runs, Run::reference) == 0) needed.push_back(Run::reference);
  checks_.run({&trial}, needed);
  std::erase_if(needed, [&](Run run) { return passes(trial, run); });
  return needed;
}

bool LaunchSearch::check() {
  const size_t offered = history_.size();
  while (history_.size() > 1) {
    const std::vector<Run> objectors = objectors_to(history_.back(), checks_.checkers_of(current().launch));
    if (objectors.empty()) break;
    strict_.insert(objectors.begin(), objectors.end());
    size_t good = 0;
    for (size_t bad = history_.size() - 1; bad - good > 1;) {
      const size_t middle = (good + bad) / 2;
      (objectors_to(history_[middle], objectors).empty() ? good : bad) = middle;
    }
    tried_.insert(hash_of(history_[good + 1].launch));
    history_.resize(good + 1);
    fmt::print("{} objects; back to {}\n", checks_.name_of(objectors[0]), describe(current().launch));
  }
  const bool has_kept_all = history_.size() == offered;
  history_.erase(history_.begin(), history_.end() - 1);
  std::erase_if(opinions_, [&](const auto& entry) { return !current().outcomes.contains(entry.first); });
  for (auto& [run, opinion] : opinions_) opinion = checks_.opinion(current(), run);
  return has_kept_all;
}

std::string LaunchSearch::describe(const Launch& launch) {
  const std::string program =
      launch.form == Launch::Form::source
          ? replay::counted(std::ranges::count(launch.program, '\n') + !launch.program.ends_with('\n'),
                            "line")
          : "the program";
  if (launch.kernel.empty()) return program + " and no launch";
  uint64_t bytes = 0;
  for (const LaunchMemory& memory : launch.memories) bytes += memory.before.size();
  return fmt::format("{}, {} and {} of data", program,
                     replay::counted(product_of(launch.global_size), "item"), replay::counted(bytes, "byte"));
}

}  // namespace ocltst::reduce
