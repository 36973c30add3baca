#include <fmt/core.h>

#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

constexpr double risk_of_fewer_lanes = 0.2;
constexpr double worth_of_fewer_lanes = 4;

// In every name that has them, such as float8, convert_int8_sat and vload8.
void cut_lanes(Offers& offers, const std::string& lanes, const std::string& fewer) {
  const Tokens& tokens = offers.tree.draft.tokens;
  std::vector<Splice> splices;
  for (uint32_t at = 0; at < tokens.size(); ++at) {
    for (const std::string stem :
         {"char", "short", "int", "long", "half", "float", "double", "vload", "vstore"}) {
      Token token = tokens[at];
      const size_t place = token.text.find(stem + lanes);
      if (place == std::string::npos || token.is_pragma()) continue;
      token.text.replace(place + stem.size(), lanes.size(), fewer);
      splices.push_back({{at, at + 1}, {token}});
    }
  }
  if (splices.empty()) return;
  const uint32_t first = splices[0].range.begin;
  offers.add(fmt::format("lanes {} to {}", lanes, fewer), first, risk_of_fewer_lanes, std::move(splices),
             worth_of_fewer_lanes / static_cast<double>(1 + fewer.size()));
}

// From `uchar* p` to `float* p`, if its only use is as `(float*)p`.
void declare_as_cast(Offers& offers, const Node& parameter) {
  if (parameter.type.kind != ValueType::Kind::pointer || parameter.uses.empty()) return;
  const Node& first = *parameter.uses[0]->parent;
  std::vector<Splice> splices;
  for (const Node* use : parameter.uses) {
    const Node& cast = *use->parent;
    if (!cast.is(CXCursor_CStyleCastExpr) || cast.type.name != first.type.name || cast.type.pointee.empty())
      return;
    splices.push_back({{cast.range.begin, use->range.begin}});
  }
  splices.push_back({{parameter.range.begin, parameter.name_at},
                     offers.tree.copy({first.range.begin + 1, parameter.uses[0]->range.begin - 1})});
  offers.add("retype", parameter.name_at, harmless, splices);
}

}  // namespace

void simplify_types(Offers& offers) {
  for (const std::string lanes : {"16", "8", "4", "3", "2"}) {
    cut_lanes(offers, lanes, "");
    if (lanes != "2") cut_lanes(offers, lanes, "2");
  }
  if (!offers.tree.kernel) return;
  for (const Node* parameter : offers.tree.kernel->all(CXCursor_ParmDecl))
    declare_as_cast(offers, *parameter);
}

}  // namespace ocltst::reduce
