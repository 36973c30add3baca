#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include <ocltst/base/text.hpp>
#include <ocltst/campaigns/campaign_log.hpp>
#include <ocltst/results/diagnosis.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/runner/run/run.hpp>

namespace ocltst::campaigns {
namespace {

std::string shown_text(const Conclusion::Entry& entry) {
  const results::Trial& trial = entry.trial;
  std::string text = fmt::format("{}  {}", trial.verdict, trial.fault);
  if (entry.shown == Conclusion::Shown::fully && !trial.message.empty()) {
    text += '\n' + trial.message;
  }
  return base::replaced(text + "\nrerun: " + trial.rerun, "\n", "\n  ");
}

results::JournalWriter started_journal(const std::filesystem::path& folder,
                                       const results::RunHeader& header) {
  results::JournalWriter journal(folder);
  journal.add(header);
  return journal;
}

}  // namespace

CampaignLog::CampaignLog(const std::string& wanted_folder, const results::RunHeader& header)
    : folder_(results::make_run_folder(wanted_folder)),
      scratch_(std::filesystem::absolute(folder_) / fmt::format("scratch-{}", getpid())),
      log_(started_journal(folder_, header), folder_, header),
      is_shard_(header.shard.has_value()) {}

CampaignLog::~CampaignLog() { clear_scratch(); }

void CampaignLog::clear_scratch() const {
  std::error_code only_wastes_room;
  std::filesystem::remove_all(scratch_, only_wastes_room);
}

void CampaignLog::add(Conclusion conclusion) {
  // What a campaign finds shows only under a fault.
  if (is_failure(conclusion.result.status) && !conclusion.result.severity)
    diagnose(conclusion.result, {.severity = results::Severity::major});
  results::Result shown = conclusion.result;
  std::vector<results::Trial> trials;
  for (auto& entry : conclusion.trials) {
    if (entry.shown != Conclusion::Shown::never) shown.notes.push_back(shown_text(entry));
    trials.push_back(std::move(entry.trial));
  }
  log_.add(conclusion.result, trials, shown);
  has_subject_ |= !conclusion.skips_untouched;
  has_trial_ |= !trials.empty();
  if (conclusion.is_unjudged && first_unjudged_.empty()) first_unjudged_ = shown.id + ": " + shown.message;
}

bool CampaignLog::has_failure() const {
  const results::Totals totals = log_.totals();
  return totals.failed + totals.problems > 0;
}

int CampaignLog::record(const std::function<void()>& campaign) {
  log_.record([&] {
    campaign();
    if (has_failure()) return;
    if (!first_unjudged_.empty()) throw std::runtime_error("cannot judge " + first_unjudged_);
    // A fault may well fit nothing in one shard's share.
    if (has_subject_ && !has_trial_ && !is_shard_)
      throw std::runtime_error("cannot judge: no fault fits what was selected, so none was tried");
  });
  return has_failure() ? runner::exit_unexpected_result : runner::exit_as_expected;
}

std::string tally(const std::vector<Conclusion::Entry>& trials) {
  std::vector<std::string> verdicts;
  std::vector<std::string> counts;
  for (const auto& entry : trials) {
    const std::string& verdict = entry.trial.verdict;
    if (std::ranges::count(verdicts, verdict) != 0) continue;
    verdicts.push_back(verdict);
    const auto has_it = [&](const Conclusion::Entry& other) { return other.trial.verdict == verdict; };
    counts.push_back(fmt::format("{} {}", std::ranges::count_if(trials, has_it), verdict));
  }
  return fmt::format("{}", fmt::join(counts, ", "));
}

}  // namespace ocltst::campaigns
