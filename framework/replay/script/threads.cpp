#include "threads.hpp"

#include <fmt/core.h>

#include <set>

#include "needed_order.hpp"

namespace ocltst::replay {
namespace {

// Keeps of each step's predecessors only those that its thread has not yet waited for.
void add_waits(ThreadPlan& plan, const Script& script, const Predecessors& predecessors) {
  for (const std::vector<Index>& steps : plan.threads) {
    std::map<Index, Index> awaited;  // By thread: the latest of its steps.
    for (const Index step : steps) {
      std::vector<Index> others = predecessors[step];
      std::ranges::sort(others, std::greater());
      for (const Index other : others) {
        const Index thread = script.steps[other].thread;
        if (thread == script.steps[step].thread) continue;
        const auto [latest, is_first] = awaited.try_emplace(thread, other);
        if (is_first || latest->second < other) plan.waits[step].push_back(latest->second = other);
      }
    }
  }
}

}  // namespace

ThreadPlan plan_threads(const Script& script, Threading threading) {
  ThreadPlan plan{.threads = {{}}};
  std::map<Index, size_t> places = {{main_thread, 0}};
  Index previous = none;
  for (Index position = 0; position < script.steps.size(); ++position) {
    const Step& step = script.steps[position];
    if (step.inside != none) continue;
    const auto [place, is_new] =
        places.try_emplace(threading == Threading::one ? main_thread : step.thread, places.size());
    if (is_new) plan.threads.emplace_back();
    plan.threads[place->second].push_back(position);
    if (threading == Threading::ordered && previous != none && script.steps[previous].thread != step.thread)
      plan.waits[position] = {previous};
    previous = position;
  }
  if (threading == Threading::free && plan.threads.size() > 1) add_waits(plan, script, needed_order(script));
  return plan;
}

size_t count_threads(const Script& script, const Candidate& candidate) {
  if (candidate.threading == Threading::one) return 1;
  std::set<Index> threads = {main_thread};
  for (const Step& step : script.steps) {
    if (step.inside == none && (candidate.selection.empty() || candidate.selection[step.origin]))
      threads.insert(step.thread);
  }
  return threads.size();
}

std::string on_threads(const Script& script, const Candidate& candidate) {
  const size_t count = count_threads(script, candidate);
  if (count == 1) return "";
  return fmt::format(" on {} threads{}", count,
                     candidate.threading == Threading::free ? " that run free" : "");
}

}  // namespace ocltst::replay
