#include "contents.hpp"

namespace ocltst::replay {
namespace {

constexpr size_t most_listed_writers = 64;

}  // namespace

Index Contents::cover_of(const Access& access) const {
  const auto after = exact_.upper_bound(access.begin);
  if (after == exact_.begin()) return none;
  const Write& write = std::prev(after)->second;
  return write.end >= access.end ? write.step : none;
}

std::optional<std::vector<Index>> Contents::writers_of(const Access& access) const {
  if (const Index cover = cover_of(access); cover != none) return std::vector{cover};
  if (inexact_.size() > most_listed_writers) return std::nullopt;
  std::vector<Index> steps;
  for (const Write& write : inexact_) {
    if (write.begin < access.end && write.end > access.begin) steps.push_back(write.step);
  }
  for (auto at = std::reverse_iterator(exact_.lower_bound(access.end));
       at != exact_.rend() && at->second.end > access.begin; ++at) {
    if (steps.size() == most_listed_writers) return std::nullopt;
    steps.push_back(at->second.step);
  }
  return steps;
}

void Contents::add_write(const Access& access, Index step) {
  const Write write{access.begin, access.end, step};
  if (!access.is_exact) return inexact_.push_back(write);
  const auto is_overwritten = [&](const Write& old) {
    return old.begin >= write.begin && old.end <= write.end;
  };
  if (inexact_.size() <= most_listed_writers) std::erase_if(inexact_, is_overwritten);
  auto at = exact_.lower_bound(write.begin);
  while (at != exact_.end() && is_overwritten(at->second)) at = exact_.erase(at);
  exact_.emplace_hint(at, write.begin, write);
}

}  // namespace ocltst::replay
