#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <span>

#include <ocltst/results/console.hpp>
#include <ocltst/results/journal.hpp>

#include "wrapper_doubts.hpp"

namespace ocltst::runner {

// Feeds one ordered stream of records to the journal and the console. Any thread may use it.
class RunLog {
 public:
  // `journal` already holds `header`.
  RunLog(results::JournalWriter journal, const std::filesystem::path& folder,
         const results::RunHeader& header);

  void add(const results::Result& result);
  // Of a campaign. The journal has the trials, and the console has `shown` in the place of the result.
  void add(const results::Result& result, std::span<const results::Trial> trials,
           const results::Result& shown);
  void add(const results::Attempt& attempt);
  void add(const results::Problem& problem);
  // For one that the user has already been told of.
  void add_to_journal(const results::Problem& problem);
  // On the disk when this returns.
  void add(const results::Start& start);

  // Counts what the journal held before the run was resumed, and shows it again if it was unexpected.
  void recall(const results::Result& result);
  void recall(const results::Problem& problem);
  // Drops what follows the journal's first `bytes`, and notes that the run goes on.
  void resume(uint64_t bytes, const results::Resumption& resumption);

  void tick();
  results::Totals totals() const;

  // Calls `work`, and ends the journal and the console however that ends. Throws if all was as expected,
  // but the wrappers leave that in doubt.
  template <typename Work>
  void record(Work work) {
    try {
      work();
      require_no_doubt();
    } catch (...) {
      finish();
      throw;
    }
    finish();
    console_.check_log();
  }

 private:
  void require_no_doubt() const;
  void finish();
  const results::Totals& totals_so_far();

  mutable std::mutex mutex_;
  results::JournalWriter journal_;
  results::Console console_;
  results::Totals totals_;
  WrapperDoubts doubts_;
  bool shows_progress_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace ocltst::runner
