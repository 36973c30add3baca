#include "odds.hpp"

#include <algorithm>
#include <cmath>

namespace ocltst::reduce {
namespace {

constexpr double rate_of_learning = 0.3;
constexpr double most_need_at_first = 0.03;
constexpr double next_to_certain = 1 - 1e-9;

// Those of independent causes add up.
double hazard_of(double chance) { return -std::log1p(-std::min(chance, next_to_certain)); }

template <typename Visit>
void for_each_lost(const Edit& edit, Visit visit) {
  for (const Range& range : edit.lost) {
    for (uint32_t at = range.begin; at < range.end; ++at) visit(at);
  }
}

}  // namespace

double Odds::need_of(const Token& token, size_t count) const {
  const auto found = needs_.find(token.id);
  const double at_first = std::min(most_need_at_first, needed_ / static_cast<double>(count));
  return found == needs_.end() ? at_first : found->second;
}

double Odds::risk_of(const Edit& edit) const {
  const auto found = risks_.find(edit.key);
  return found == risks_.end() ? edit.risk : found->second;
}

std::vector<Edit> Odds::choose(const Tokens& tokens, const std::vector<Edit>& edits,
                               const std::set<std::string>& taken, double least_gain) const {
  std::vector<double> hazards;
  hazards.reserve(tokens.size());
  for (const Token& token : tokens) hazards.push_back(hazard_of(need_of(token, tokens.size())));
  struct Bet {
    const Edit* edit;
    double hazard;
    // Where a hazard is far past 1, halves of the edit tell more.
    double worth() const { return edit->gain / std::expm1(hazard + 1e-3); }
  };
  std::vector<Bet> bets;
  for (const Edit& edit : edits) {
    if (taken.contains(edit.key) || risk_of(edit) >= 1) continue;
    double& hazard = bets.emplace_back(Bet{&edit, hazard_of(risk_of(edit))}).hazard;
    for_each_lost(edit, [&](uint32_t at) { hazard += hazards[at]; });
  }
  std::ranges::stable_sort(bets, std::greater(), &Bet::worth);

  std::vector<Edit> chosen;
  Claims claims(tokens.size());
  std::vector<bool> is_lost(tokens.size());
  double gain = 0;
  double hazard = 0;
  for (const Bet& bet : bets) {
    const Edit& edit = *bet.edit;
    if ((gain + edit.gain) * std::exp(-bet.hazard) <= gain) continue;
    const bool is_moot =
        std::ranges::all_of(edit.splices, [&](const Splice& one) { return is_lost[one.range.begin]; });
    if (is_moot || !claims.take(edit)) continue;
    for_each_lost(edit, [&](uint32_t at) { is_lost[at] = true; });
    chosen.push_back(edit);
    gain += edit.gain;
    hazard += bet.hazard;
  }
  if (gain * std::exp(-hazard) < least_gain) chosen.clear();
  return chosen;
}

double Odds::hazard_of_unknown(const Tokens& before, const std::vector<Edit>& edits) const {
  double hazard = 0;
  for (const Edit& edit : edits) {
    for_each_lost(edit, [&](uint32_t at) {
      if (!needs_.contains(before[at].id)) hazard += hazard_of(need_of(before[at], before.size()));
    });
  }
  return hazard;
}

void Odds::note_invalid(const std::vector<Edit>& edits) {
  const double rise = 1 / static_cast<double>(edits.size());
  for (const Edit& edit : edits) risks_[edit.key] = std::min(risk_of(edit) + rise, 1.0);
}

void Odds::note_failure(const Tokens& before, const std::vector<Edit>& edits) {
  std::map<uint32_t, double> lost;
  double hazard = 0;
  for (const Edit& edit : edits) {
    hazard += hazard_of(risk_of(edit));
    for_each_lost(edit, [&](uint32_t at) { lost[before[at].id] = need_of(before[at], before.size()); });
  }
  for (const auto& [id, need] : lost) hazard += hazard_of(need);
  // However likely the failure was, the same candidate must become less likely to be chosen.
  const double chance = std::clamp(-std::expm1(-hazard), 1e-3, 0.9);
  needed_ *= std::exp(rate_of_learning * hazard_of_unknown(before, edits) / std::expm1(hazard + 1e-3));
  for (const auto& [id, need] : lost) needs_[id] = std::min(need / chance, next_to_certain);
  for (const Edit& edit : edits)
    risks_[edit.key] = edits.size() == 1 ? 1 : std::max(risk_of(edit), 0.01) / chance;
}

void Odds::note_success(const Tokens& before, const std::vector<Edit>& edits) {
  constexpr double risk_beside_others = 0.02;
  needed_ = std::max(1.0, needed_ * std::exp(-rate_of_learning * hazard_of_unknown(before, edits)));
  for (const Edit& edit : edits) {
    risks_[edit.key] = risk_beside_others;
    for_each_lost(edit,
                  [&](uint32_t at) { needs_[before[at].id] = need_of(before[at], before.size()) / 20; });
  }
}

void Odds::doubt() {
  constexpr double most_need = 0.05;
  constexpr double most_risk = 0.5;
  for (auto& [id, need] : needs_) need = std::min(need, most_need);
  for (auto& [key, risk] : risks_) risk = std::min(risk, most_risk);
}

}  // namespace ocltst::reduce
