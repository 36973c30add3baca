#include "answer.hpp"

#include "guards.hpp"
#include "listing.hpp"
#include "parser.hpp"

namespace ocltst::reduce {
namespace {

using TreePointer = std::unique_ptr<Tree>;

bool is_no_worse(const Draft& draft, const Draft& before) {
  if (!draft.error.empty()) return !before.error.empty();
  return !before.error.empty() || std::ranges::all_of(draft.warnings, [&](const std::string& warning) {
    return std::ranges::count(draft.warnings, warning) <= std::ranges::count(before.warnings, warning);
  });
}

// Finds, by halving, the edits that clang takes together. Gives null if there are none.
TreePointer with_valid_edits(Parser& parser, const Draft& draft, std::span<const Edit> edits,
                             std::vector<std::string>& refused) {
  TreePointer best;
  std::vector<Edit> made;
  for (std::vector waiting = {edits}; !waiting.empty();) {
    const std::span<const Edit> some = waiting.back();
    waiting.pop_back();
    if (some.empty()) continue;
    made.insert(made.end(), some.begin(), some.end());
    TreePointer tree = parser.parse(edited(draft.tokens, made));
    if (is_no_worse(tree->draft, draft)) {
      best = std::move(tree);
      continue;
    }
    made.resize(made.size() - some.size());
    if (some.size() == 1) {
      refused.push_back(some[0].key);
    } else {
      waiting.insert(waiting.end(), {some.subspan(some.size() / 2), some.first(some.size() / 2)});
    }
  }
  return best;
}

TreePointer tidied(Parser& parser, TreePointer tree) {
  constexpr int most_rounds = 30;
  std::vector<std::string> refused;
  for (int round = 0; round < most_rounds; ++round) {
    std::vector<Edit> edits = tidying_edits(*tree);
    std::erase_if(edits, [&](const Edit& edit) { return std::ranges::count(refused, edit.key) > 0; });
    TreePointer next = with_valid_edits(parser, tree->draft, edits, refused);
    if (!next) break;
    tree = std::move(next);
  }
  return tree;
}

}  // namespace

EditorAnswer answer_to(const EditorRequest& request) {
  using Job = EditorRequest::Job;
  Parser parser(request.arguments, request.kernel);
  EditorAnswer answer;
  if (request.job == Job::list) return {.edits = list_edits(*parser.parse(request.draft.tokens), request)};
  TreePointer tree = request.job == Job::read
                         ? parser.parse(parser.tokens_of(request.text))
                         : with_valid_edits(parser, request.draft, request.edits, answer.refused);
  if (!tree) tree = parser.parse(request.draft.tokens);
  if (request.tidies) tree = tidied(parser, std::move(tree));
  tree->draft.guarded = guarded_source(*tree);
  answer.draft = std::move(tree->draft);
  return answer;
}

}  // namespace ocltst::reduce
