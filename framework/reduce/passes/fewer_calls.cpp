// Delta debugging: it takes out runs of calls, from half of all down to single ones.
#include <ocltst/reduce/call_search.hpp>

namespace ocltst::reduce {
namespace {

using replay::Index;

std::vector<Index> removable(const CallSearch& search, Index before = replay::none) {
  std::vector<Index> found;
  for (const replay::Step& step : search.script().steps) {
    if (step.origin < before && search.current().selection[step.origin] && step.leader == replay::none &&
        !search.required()[step.origin])
      found.push_back(step.origin);
  }
  return found;
}

// From the last call to the first, since a call can only go after those that need it.
bool sweep(CallSearch& search, size_t length) {
  bool has_shrunk = false;
  for (std::vector<Index> rest = removable(search); !rest.empty();) {
    std::vector<replay::Candidate> candidates;
    std::vector<Index> starts;
    while (!rest.empty() && candidates.size() < search.workers()) {
      replay::Selection& selection = candidates.emplace_back(search.current()).selection;
      starts.emplace_back();
      for (size_t count = 0; count < length && !rest.empty(); ++count, rest.pop_back())
        selection[starts.back() = rest.back()] = false;
    }
    if (const auto taken = search.offer(std::move(candidates))) {
      has_shrunk = true;
      rest = removable(search, starts[*taken]);
    }
  }
  return has_shrunk;
}

}  // namespace

void take_out_calls(CallSearch& search) {
  for (size_t length = (removable(search).size() + 1) / 2; length > 0;) {
    const bool has_shrunk = sweep(search, length);
    length = length > 1 ? std::min((length + 1) / 2, removable(search).size()) : has_shrunk ? 1 : 0;
  }
}

}  // namespace ocltst::reduce
