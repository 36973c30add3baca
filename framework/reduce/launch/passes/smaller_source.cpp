#include <fmt/core.h>

#include "launch_passes.hpp"

namespace ocltst::reduce {
namespace {

// The longer the search has taken, the more a candidate must promise.
double least_gain_after(size_t tries) {
  constexpr double at_first = 0.4;
  constexpr double tries_that_double_it = 70;
  constexpr double at_most = 4;
  const double spent = static_cast<double>(tries) / tries_that_double_it;
  return std::min(at_first * (1 + spent * spent), at_most);
}

struct Attempt {
  std::vector<Edit> edits;
  Trial trial;
};

// No two have an edit in common. The shortest is first.
std::vector<Attempt> next_attempts(const LaunchSearch& search, Source& source,
                                   const std::vector<Edit>& edits) {
  const Trial& current = search.current();
  std::vector<Attempt> attempts;
  std::set<std::string> taken;
  while (attempts.size() < search.workers()) {
    std::vector<Edit> chosen =
        source.odds.choose(current.draft->tokens, edits, taken, least_gain_after(search.tries()));
    if (chosen.empty()) break;
    for (const Edit& edit : chosen) taken.insert(edit.key);
    Trial trial = source.edited(current, chosen);
    if (trial.launch.program != current.launch.program)
      attempts.push_back({std::move(chosen), std::move(trial)});
  }
  std::ranges::stable_sort(attempts, {}, [](const Attempt& one) { return one.trial.draft->tokens.size(); });
  return attempts;
}

void edit_while_it_pays(LaunchSearch& search, Source& source) {
  std::string listed;
  std::vector<Edit> edits;
  while (true) {
    if (listed != search.current().launch.program) edits = source.edits_of(search.current());
    listed = search.current().launch.program;
    const Tokens tokens = search.current().draft->tokens;
    std::vector<Attempt> attempts = next_attempts(search, source, edits);
    if (attempts.empty()) return;
    std::vector<Trial> trials;
    trials.reserve(attempts.size());
    for (Attempt& attempt : attempts) trials.push_back(std::move(attempt.trial));
    const std::vector<bool> shows = search.offer(std::move(trials));
    for (size_t index = 0; index < attempts.size(); ++index) {
      if (getenv("DBG")) {
        std::string k;
        double g = 0;
        for (auto& e : attempts[index].edits) {
          k += e.key + "; ";
          g += e.gain;
        }
        fmt::print("  {} of {} tokens: {} gain {:.0f}: {}\n", shows[index] ? "OK  " : "fail", tokens.size(),
                   attempts[index].edits.size(), g, k.substr(0, 120));
      }
      if (shows[index]) {
        source.odds.note_success(tokens, attempts[index].edits);
      } else {
        source.odds.note_failure(tokens, attempts[index].edits);
      }
    }
  }
}

}  // namespace

void shrink_source(LaunchSearch& search, Source& source) try {
  while (source.obstacle().empty()) {
    const size_t before = search.current().draft->tokens.size();
    edit_while_it_pays(search, source);
    if (!search.check()) continue;
    if (search.current().draft->tokens.size() > before * 4 / 5) return;
    source.odds.doubt();
  }
} catch (const ToolFailed& error) {
  source.give_up(error.what());
}

}  // namespace ocltst::reduce
