#include "interleavings.hpp"

#include <fmt/format.h>

#include <sstream>

namespace {

Outcome after(Outcome state, const Step& step) {
  uint8_t& cell = state[kRegisters.size() + step.location];
  if (step.kind == Step::kWrite) cell = step.operand;
  if (step.kind == Step::kAdd) cell += step.operand;
  if (step.kind == Step::kRead && (!step.is_plain() || state[step.operand - 1] != 0))
    state[step.operand] = cell;
  return state;
}

void explore(const Threads& left, const Outcome& state, bool whole_threads, std::set<Outcome>& outcomes) {
  bool ended = true;
  for (size_t t = 0; t < left.size(); ++t) {
    if (left[t].empty()) continue;
    ended = false;
    Threads rest = left;
    Outcome next = state;
    do {
      next = after(next, rest[t].front());
      rest[t].erase(rest[t].begin());
    } while (whole_threads && !rest[t].empty());
    explore(rest, next, whole_threads, outcomes);
  }
  if (ended) outcomes.insert(state);
}

}  // namespace

Threads parse_threads(std::string_view text) {
  Threads threads(1);
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    if (word == "|") {
      threads.emplace_back();
    } else if (const size_t location = kLocations.find(word[0]); location != std::string_view::npos) {
      threads.back().push_back(
          {word[1] == '+' ? Step::kAdd : Step::kWrite, location, std::stoul(word.substr(2))});
    } else {
      threads.back().push_back({Step::kRead, kLocations.find(word[2]), kRegisters.find(word[0])});
    }
  }
  return threads;
}

std::set<Outcome> outcomes_of(const Threads& threads, bool whole_threads) {
  std::set<Outcome> outcomes;
  explore(threads, {}, whole_threads, outcomes);
  return outcomes;
}

std::string outcome_text(const Threads& threads, const Outcome& outcome) {
  std::set<std::string> parts;
  for (const auto& thread : threads) {
    for (const Step& step : thread) {
      parts.insert(
          fmt::format("{}={}", kLocations[step.location], outcome[kRegisters.size() + step.location]));
      if (step.kind == Step::kRead)
        parts.insert(fmt::format("{}={}", kRegisters[step.operand], outcome[step.operand]));
    }
  }
  return fmt::format("{}", fmt::join(parts, " "));
}
