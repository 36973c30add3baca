#include "listing.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "edits/edits.hpp"
#include "effects.hpp"
#include "outline.hpp"

namespace ocltst::reduce {
namespace {

// Foresees what tidying will take out after an edit.
class Losses {
 public:
  explicit Losses(const Tree& tree) : tree_(tree), read_at_(tree.draft.tokens.size()) {
    for (const Node& node : tree.nodes) {
      if (!node.is(CXCursor_FunctionDecl, CXCursor_VarDecl, CXCursor_ParmDecl)) continue;
      Holding& holding = holdings_[&node];
      holding.ranges = {node.is(CXCursor_VarDecl) && node.parent->children.size() == 1 && node.function()
                            ? node.parent->range
                            : node.range};
      for (const Node* use : node.uses) {
        const Node* statement = use->statement();
        if (statement && variable_written_by(*statement) == &node) {
          if (holding.ranges.back() != statement->whole) holding.ranges.push_back(statement->whole);
        } else {
          read_at_[use->range.begin] = &node;
          ++holding.reads;
        }
      }
    }
  }

  void assess(Edit& edit) const {
    std::unordered_set<uint32_t> copied;
    std::vector<Range> waiting;
    for (const Splice& splice : edit.splices) {
      waiting.push_back(splice.range);
      for (const Token& token : splice.tokens) {
        copied.insert(token.id);
        edit.gain -= weight_of(token);
      }
    }
    std::vector<bool> is_gone(read_at_.size());
    std::map<const Node*, size_t> lost_reads;
    while (!waiting.empty()) {
      const Range range = waiting.back();
      waiting.pop_back();
      for (uint32_t at = range.begin; at < range.end; ++at) {
        if (is_gone[at]) continue;
        is_gone[at] = true;
        edit.gain += weight_of(tree_.draft.tokens[at]);
        if (copied.contains(tree_.draft.tokens[at].id)) continue;
        if (edit.lost.empty() || edit.lost.back().end != at) edit.lost.push_back({at, at});
        ++edit.lost.back().end;
        if (!read_at_[at]) continue;
        const Holding& holding = holdings_.at(read_at_[at]);
        if (++lost_reads[read_at_[at]] == holding.reads)
          waiting.insert(waiting.end(), holding.ranges.begin(), holding.ranges.end());
      }
    }
  }

 private:
  struct Holding {
    size_t reads = 0;
    std::vector<Range> ranges;
  };

  // A name asks more of a reader than a number, and most brackets go in tidying.
  static double weight_of(const Token& token) {
    const auto first = static_cast<unsigned char>(token.text[0]);
    if (token.is_pragma() || token.text == ";") return 3;
    if (nesting_of(token.text) != 0) return 0.1;
    return std::isalpha(first) != 0 || first == '_' || (token.text.size() > 1 && token.text.ends_with('='))
               ? 1.5
               : 1;
  }

  const Tree& tree_;
  std::vector<const Node*> read_at_;
  std::map<const Node*, Holding> holdings_;
};

std::vector<Edit> found_by(const Tree& tree, const std::map<uint32_t, std::vector<std::string>>& values,
                           std::initializer_list<Finder*> finders) {
  Offers offers{tree, values};
  for (Finder* const finder : finders) finder(offers);
  return std::move(offers.edits);
}

}  // namespace

void Offers::add(std::string_view kind, uint32_t anchor, double risk, std::vector<Splice> splices,
                 double worth) {
  // Inside a macro of the standard header, or after an error, clang's ranges may be anything.
  std::ranges::sort(splices, {}, [](const Splice& splice) { return splice.range.begin; });
  uint32_t end = 0;
  for (const Splice& splice : splices) {
    if (splice.range.begin < end || splice.range.end <= splice.range.begin) return;
    end = splice.range.end;
  }
  if (end == 0 || end > tree.draft.tokens.size()) return;
  edits.push_back({.key = fmt::format("{} at {}", kind, tree.draft.tokens.at(anchor).id),
                   .risk = risk,
                   .gain = worth,
                   .splices = std::move(splices)});
}

std::vector<Edit> tidying_edits(const Tree& tree) {
  std::vector<Edit> edits = found_by(tree, {}, {drop_unreached});
  if (!edits.empty() || !tree.draft.error.empty()) return edits;
  return found_by(tree, {},
                  {drop_dead_variables, drop_dead_statements, drop_unused_parameters, fold_constants,
                   drop_punctuation, initialise_vectors});
}

std::vector<Edit> list_edits(const Tree& tree, const EditorRequest& request) {
  std::vector<Edit> edits = found_by(tree, request.values,
                                     {cut_statements, cut_declarations, inline_functions, inline_variables,
                                      cut_expressions, simplify_types});
  if (!request.tidies) std::ranges::move(tidying_edits(tree), std::back_inserter(edits));
  const Losses losses(tree);
  for (Edit& edit : edits) losses.assess(edit);
  std::erase_if(edits, [](const Edit& edit) { return edit.gain < 0.05; });
  std::ranges::stable_sort(edits, std::greater(), &Edit::gain);
  return edits;
}

}  // namespace ocltst::reduce
