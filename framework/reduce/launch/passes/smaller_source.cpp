#include "launch_passes.hpp"

namespace ocltst::reduce {
namespace {

// The longer the search has taken, the more a candidate must promise.
double least_gain_after(size_t tries) {
  constexpr double at_first = 0.4;
  constexpr double tries_that_double_it = 120;
  constexpr double at_most = 4;
  const double spent = static_cast<double>(tries) / tries_that_double_it;
  return std::min(at_first * (1 + spent * spent), at_most);
}

struct Attempt {
  std::vector<Edit> edits;
  Trial trial;
};

// Edits that no attempt has yet. Nothing if no more are worth a try.
std::optional<Attempt> next_attempt(const LaunchSearch& search, Source& source,
                                    const std::vector<Edit>& edits, std::set<std::string>& taken) {
  const Trial& current = search.current();
  while (true) {
    std::vector<Edit> chosen =
        source.odds.choose(current.draft->tokens, edits, taken, least_gain_after(search.tries()));
    if (chosen.empty()) return std::nullopt;
    for (const Edit& edit : chosen) taken.insert(edit.key);
    Trial trial = source.edited(current, chosen);
    if (trial.launch.program == current.launch.program) continue;
    if (search.is_worth_a_run(trial)) return Attempt{std::move(chosen), std::move(trial)};
    source.odds.note_failure(current.draft->tokens, chosen);
    for (const Edit& edit : chosen) taken.erase(edit.key);
  }
}

// One for each worker, and none that Oclgrind refuses. The shortest is first.
std::vector<Attempt> next_attempts(LaunchSearch& search, Source& source, const std::vector<Edit>& edits) {
  std::vector<Attempt> attempts;
  std::set<std::string> taken;
  for (bool has_more = true; has_more && attempts.size() < search.workers();) {
    while (has_more && attempts.size() < search.workers()) {
      std::optional<Attempt> next = next_attempt(search, source, edits, taken);
      has_more = next.has_value();
      if (next) attempts.push_back(*std::move(next));
    }
    std::vector<Trial*> trials;
    trials.reserve(attempts.size());
    for (Attempt& attempt : attempts) trials.push_back(&attempt.trial);
    const std::vector<bool> may_be_valid = search.screen(trials);
    for (size_t index = attempts.size(); index-- > 0;) {
      if (may_be_valid[index]) continue;
      source.odds.note_invalid(attempts[index].edits);
      for (const Edit& edit : attempts[index].edits) taken.erase(edit.key);
      attempts.erase(attempts.begin() + static_cast<ptrdiff_t>(index));
      has_more = true;
    }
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
