// Which edits to try together next. A driver takes a second a candidate, so each must tell as much as it can.
//
// A candidate loses the failure if it loses a token that the failure needs, or if one of its edits spoils it
// in some other way. Each such cause has a chance, which Bayes' rule raises when a candidate fails. So one
// failure counts against every edit that would lose the same tokens, also in later drafts.
#pragma once

#include <map>
#include <set>

#include <ocltst/reduce/draft/draft.hpp>

namespace ocltst::reduce {

class Odds {
 public:
  // Edits, none of them in `taken`, whose joint gain times their chance is about the greatest there is. None
  // if that is less than `least_gain`.
  std::vector<Edit> choose(const Tokens& tokens, const std::vector<Edit>& edits,
                           const std::set<std::string>& taken, double least_gain) const;

  void note_failure(const Tokens& before, const std::vector<Edit>& edits);
  // They gave undefined behaviour, which says nothing of what the failure needs.
  void note_invalid(const std::vector<Edit>& edits);
  void note_success(const Tokens& before, const std::vector<Edit>& edits);
  void rule_out(const std::string& key) { risks_[key] = 1; }
  // What was needed in a larger kernel may not be needed in this one.
  void doubt();

 private:
  double need_of(const Token& token, size_t count) const;
  double risk_of(const Edit& edit) const;
  // The part of a candidate's hazard that comes from tokens of which nothing is known yet.
  double hazard_of_unknown(const Tokens& before, const std::vector<Edit>& edits) const;

  // The tokens that a failure needs lie close together, so they count as only a few. Each result adjusts
  // this.
  double needed_ = 2.5;
  std::map<uint32_t, double> needs_;     // By token.
  std::map<std::string, double> risks_;  // By edit.
};

}  // namespace ocltst::reduce
