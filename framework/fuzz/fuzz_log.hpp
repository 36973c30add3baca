#pragma once

#include <filesystem>
#include <map>

#include <ocltst/results/console.hpp>
#include <ocltst/results/journal.hpp>
#include <ocltst/runner/run/wrapper_doubts.hpp>

#include "causes.hpp"

namespace ocltst::fuzz {

// A campaign's run folder and console. The journal has a result for each seed, and the console only what is
// new.
class FuzzLog {
 public:
  FuzzLog(const std::string& wanted_folder, const results::RunHeader& header, double seconds);
  FuzzLog(const FuzzLog&) = delete;
  FuzzLog& operator=(const FuzzLog&) = delete;
  ~FuzzLog();

  const std::filesystem::path& scratch_folder() const { return scratch_; }
  const std::filesystem::path& findings_folder() const { return findings_; }
  double elapsed() const;

  void add(const CaseRun& seed);
  void add(const results::Problem& problem);
  void say(std::string_view line);
  void set_activity(std::string activity) { activity_ = std::move(activity); }
  // Called often.
  void tick();
  // `remarks` are lines that go above the totals.
  void finish(const Causes& causes, const std::vector<std::string>& remarks);

  const results::Totals& totals() const { return totals_; }
  std::vector<std::string> wrapper_doubts() const { return doubts_.reasons(); }

 private:
  void clear_progress();

  std::filesystem::path folder_;
  results::JournalWriter journal_;
  std::filesystem::path findings_;
  std::filesystem::path scratch_;
  results::Console console_;
  double seconds_;
  double started_;
  bool on_terminal_;

  results::Totals totals_;
  runner::WrapperDoubts doubts_;
  std::map<std::string, uint64_t> judged_;  // By generator.
  double case_seconds_ = 0;
  double generating_seconds_ = 0;
  std::string activity_;
  double shown_at_ = 0;
  bool shows_progress_ = false;
};

}  // namespace ocltst::fuzz
