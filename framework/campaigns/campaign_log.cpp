#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include <ocltst/campaigns/campaign_log.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/runner/run.hpp>

namespace ocltst::campaigns {
namespace {

std::string shown_text(const Conclusion::Entry& entry) {
  const results::Trial& trial = entry.trial;
  std::string text = fmt::format("{}  {}", trial.verdict, trial.fault);
  if (entry.shown == Conclusion::Shown::fully && !trial.message.empty()) {
    text += '\n' + trial.message;
  }
  text += "\nrerun: " + trial.rerun;
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
    text.insert(at + 1, "  ");
  return text;
}

}  // namespace

CampaignLog::CampaignLog(const std::string& wanted_folder, const results::RunHeader& header)
    : folder_(results::make_run_folder(wanted_folder)),
      scratch_(std::filesystem::absolute(folder_) / fmt::format("scratch-{}", getpid())),
      journal_(folder_),
      console_(folder_),
      totals_{.not_run = header.results_due()} {
  journal_.add(header);
  console_.start(header);
}

CampaignLog::~CampaignLog() { clear_scratch(); }

void CampaignLog::clear_scratch() const {
  std::error_code only_wastes_room;
  std::filesystem::remove_all(scratch_, only_wastes_room);
}

void CampaignLog::add(Conclusion conclusion) {
  results::Result& result = conclusion.result;
  for (const auto& entry : conclusion.trials) journal_.add(entry.trial);
  journal_.add(result);
  for (const auto& entry : conclusion.trials) {
    if (entry.shown != Conclusion::Shown::never) result.notes.push_back(shown_text(entry));
  }
  console_.add(result);
  totals_.count(result);
  --totals_.not_run;
}

void CampaignLog::add(const results::Problem& problem) {
  journal_.add(problem);
  console_.add(problem);
  ++totals_.problems;
}

void CampaignLog::tick() { console_.refresh(totals_so_far()); }

int CampaignLog::record(const std::function<void()>& campaign) {
  const auto finish = [&] {
    console_.finish(totals_so_far());
    journal_.add(totals_);
  };
  try {
    campaign();
  } catch (...) {
    finish();
    throw;
  }
  finish();
  return has_failure() ? runner::exit_unexpected_result : runner::exit_as_expected;
}

const results::Totals& CampaignLog::totals_so_far() {
  totals_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  return totals_;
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
