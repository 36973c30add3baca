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
  if (history_.size() > 1 && !objectors_to(history_.back(), {}).empty()) {
    checks_.stop_sharing_processes();
    history_.resize(1);
  }
  history_.erase(history_.begin(), history_.end() - 1);
  checks_.consult(history_[0]);
  for (const Run run : checks_.checkers_of(current().launch))
    opinions_[run] = checks_.opinion(current(), run);
  // Oclgrind sees a pixel past the end of a row only in the last one.
  const auto is_image = [](const LaunchMemory& memory) { return memory.image.has_value(); };
  if (checks_.reference() && std::ranges::any_of(current().launch.memories, is_image))
    strict_ = {Run::reference, Run::poisoned};
  for (const auto& [run, opinion] : opinions_) {
    if (!opinion.faults.empty())
      fmt::print("{} finds {} in the launch as it is\n", checks_.name_of(current(), run),
                 fmt::join(opinion.faults, " and "));
  }
}

bool LaunchSearch::has_faults() const {
  return std::ranges::any_of(opinions_, [](const auto& entry) { return !entry.second.faults.empty(); });
}

bool LaunchSearch::is_simulated() const {
  const auto found = opinions_.find(Run::oclgrind);
  return found != opinions_.end() && found->second.could_run && found->second.data != Opinion::Data::other;
}

bool LaunchSearch::may_take_out_items() const { return may_change_meaning() || is_simulated(); }

bool LaunchSearch::may_change_meaning() const {
  return checks_.reference() || !checks_.failure().is_vague() || (is_simulated() && watches_bounds());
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
  if (oclgrind != opinions_.end() && oclgrind->second.could_run) runs.insert(Run::oclgrind);
  // While the two agree, Oclgrind says what is right in a fraction of the reference's time.
  const bool stands_in = is_simulated() && Oclgrind::runs_all_of(launch);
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

bool LaunchSearch::is_worth_a_run(const Trial& trial) const {
  const Launch& launch = trial.launch;
  const bool has_output = checks_.failure().is_wrong_data()
                              ? output_of(launch) != replay::none
                              : !keeps_a_memory_ || launch.kernel.empty() || !launch.memories.empty();
  return has_output && !tried_.contains(hash_of(trial.launch));
}

std::vector<bool> LaunchSearch::screen(const std::vector<Trial*>& candidates) {
  std::vector<Trial*> simulated;
  std::ranges::copy_if(candidates, std::back_inserter(simulated), [&](const Trial* one) {
    return is_worth_a_run(*one) && runs_for_each(one->launch).front() == Run::oclgrind;
  });
  checks_.run(simulated, {Run::oclgrind});
  std::vector<bool> may_be_valid;
  may_be_valid.reserve(candidates.size());
  for (const Trial* one : candidates) may_be_valid.push_back(passes(*one, Run::oclgrind));
  return may_be_valid;
}

std::vector<bool> LaunchSearch::offer(std::vector<Trial> candidates) {
  std::map<Trial*, std::vector<Run>> left;
  for (Trial& candidate : candidates) {
    if (is_worth_a_run(candidate)) left[&candidate] = runs_for_each(candidate.launch);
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

bool LaunchSearch::take_first_faultless(std::vector<Trial> candidates) {
  check();
  const auto before = std::tuple(opinions_, strict_, tried_);
  for (auto& [run, opinion] : opinions_) {
    if (!std::exchange(opinion.faults, {}).empty()) strict_.insert(run);
  }
  const bool is_found = take_first(std::move(candidates));
  std::tie(opinions_, strict_, tried_) = before;
  return is_found && check();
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
  if (std::ranges::count(runs, Run::suspect) == 0) needed.insert(needed.begin(), Run::suspect);
  checks_.run_afresh(trial, needed);
  std::erase_if(needed, [&](Run run) { return passes(trial, run); });
  return needed;
}

bool LaunchSearch::check() {
  const size_t offered = history_.size();
  while (history_.size() > 1) {
    const std::vector<Run> objectors = objectors_to(history_.back(), checks_.checkers_of(current().launch));
    if (objectors.empty()) break;
    strict_.insert(objectors.begin(), objectors.end());
    if (objectors == std::vector{Run::suspect}) checks_.stop_sharing_processes();
    size_t good = 0;
    for (size_t bad = history_.size() - 1; bad - good > 1;) {
      const size_t middle = (good + bad) / 2;
      (objectors_to(history_[middle], objectors).empty() ? good : bad) = middle;
    }
    tried_.insert(hash_of(history_[good + 1].launch));
    history_.resize(good + 1);
    fmt::print("{} objects; back to {}\n", checks_.name_of(current(), objectors.back()),
               describe(current().launch));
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
  return fmt::format("{}, {} and {} of data", program,
                     replay::counted(product_of(launch.global_size), "item"),
                     replay::counted(bytes_in(launch), "byte"));
}

}  // namespace ocltst::reduce
