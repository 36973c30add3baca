#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <vector>

#include <ocltst/results/console.hpp>
#include <ocltst/results/journal.hpp>

namespace ocltst::campaigns {

// What a campaign concludes about one sub-test or program.
struct Conclusion {
  enum class Shown { never, briefly, fully };
  struct Entry {
    results::Trial trial;
    Shown shown = Shown::never;  // On the console. The journal has all of it.
  };

  results::Result result;
  std::vector<Entry> trials;
};

// A campaign's run folder and console. It is a run like any other, whose results are conclusions.
class CampaignLog {
 public:
  CampaignLog(const std::string& wanted_folder, const results::RunHeader& header);
  CampaignLog(const CampaignLog&) = delete;
  CampaignLog& operator=(const CampaignLog&) = delete;
  ~CampaignLog();

  // For the files that trials write, which are of no use: most trials are meant to fail.
  const std::filesystem::path& scratch_folder() const { return scratch_; }
  void clear_scratch() const;

  void add(Conclusion conclusion);
  void add(const results::Problem& problem);
  void tick();
  bool has_failure() const { return totals_.failed + totals_.problems > 0; }

  // Runs `campaign`, ends the log however that ends, and gives the exit code.
  int record(const std::function<void()>& campaign);

 private:
  const results::Totals& totals_so_far();

  std::filesystem::path folder_;
  std::filesystem::path scratch_;
  results::JournalWriter journal_;
  results::Console console_;
  results::Totals totals_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Such as "3 handled, 1 ignored", in the order in which the verdicts first occur.
std::string tally(const std::vector<Conclusion::Entry>& trials);

}  // namespace ocltst::campaigns
