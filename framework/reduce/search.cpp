#include "search.hpp"

#include <fmt/core.h>

#include <ocltst/replay/script/threads.hpp>

namespace ocltst::reduce {

using replay::Candidate;
using replay::counted;

Search::Search(Failure& failure, uint32_t workers)
    : failure_(failure), workers_(workers), failing_(failure.first().outcome.report.step) {
  if (failing_ >= script().steps.size()) failing_ = replay::none;
  required_ = failure.required(failing_);
}

std::string Search::describe_current() const {
  const size_t calls = std::ranges::count_if(script().steps, [&](const replay::Step& step) {
    return step.kind == replay::Step::Kind::call && current().selection[step.origin];
  });
  return counted(calls, "call") + replay::on_threads(script(), current());
}

std::optional<size_t> Search::offer(std::vector<Candidate> wanted) {
  std::vector<Candidate> candidates;
  std::vector<size_t> positions;
  for (size_t position = 0; position < wanted.size(); ++position) {
    Candidate& candidate = wanted[position];
    auto closed = failure_.selector().closed(std::move(candidate.selection));
    if (!closed || (failing_ != replay::none && !(*closed)[failing_])) continue;
    candidate.selection = *std::move(closed);
    if (refuted_.contains(encoded(candidate))) continue;
    candidates.push_back(std::move(candidate));
    positions.push_back(position);
  }
  auto witnesses = failure_.try_all(candidates);
  tries_ += candidates.size();
  for (size_t index = 0; index < witnesses.size(); ++index) {
    if (!witnesses[index]) refuted_.insert(encoded(candidates[index]));
  }
  const auto first = std::ranges::find_if(witnesses, [](const auto& witness) { return witness.has_value(); });
  if (first == witnesses.end()) return std::nullopt;
  best_ = std::move(*first);
  fmt::print("it shows with {}, after {}\n", describe_current(), counted(tries_, "candidate"));
  std::fflush(stdout);
  return positions[first - witnesses.begin()];
}

}  // namespace ocltst::reduce
