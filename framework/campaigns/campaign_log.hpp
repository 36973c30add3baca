#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include <ocltst/runner/run/run_log.hpp>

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
  bool skips_untouched = false;
  bool is_unjudged = false;  // Then the result is a skip that says why.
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
  void add(const results::Problem& problem) { log_.add(problem); }
  void tick() { log_.tick(); }
  bool has_failure() const;

  // Runs `campaign`, ends the log however that ends, and gives the exit code. Throws if nothing failed, but
  // something was left unjudged or no fault was tried.
  int record(const std::function<void()>& campaign);

 private:
  std::filesystem::path folder_;
  std::filesystem::path scratch_;
  runner::RunLog log_;
  bool is_shard_;
  bool has_subject_ = false;
  bool has_trial_ = false;
  std::string first_unjudged_;
};

// Such as "3 handled, 1 ignored", in the order in which the verdicts first occur.
std::string tally(const std::vector<Conclusion::Entry>& trials);

}  // namespace ocltst::campaigns
