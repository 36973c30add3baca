#include "run_log.hpp"

#include <fmt/format.h>

namespace ocltst::runner {

RunLog::RunLog(results::JournalWriter journal, const std::filesystem::path& folder,
               const results::RunHeader& header)
    : journal_(std::move(journal)),
      console_(folder),
      totals_{.not_run = header.results_due()},
      // A tool has the terminal to itself.
      shows_progress_(header.options.under.empty()) {
  console_.start(header);
}

void RunLog::add(const results::Result& result) { add(result, {}, result); }

void RunLog::add(const results::Result& result, std::span<const results::Trial> trials,
                 const results::Result& shown) {
  const std::scoped_lock lock(mutex_);
  for (const results::Trial& trial : trials) journal_.add(trial);
  journal_.add(result);
  console_.add(shown);
  for (const results::Code& code : result.codes) doubts_.add(code);
  totals_.count_due(result);
}

void RunLog::add(const results::Attempt& attempt) {
  const std::scoped_lock lock(mutex_);
  journal_.add(attempt);
  console_.add(attempt);
  for (const results::Code& code : attempt.codes) doubts_.add(code);
}

void RunLog::add(const results::Problem& problem) {
  add_to_journal(problem);
  const std::scoped_lock lock(mutex_);
  console_.add(problem);
}

void RunLog::add_to_journal(const results::Problem& problem) {
  const std::scoped_lock lock(mutex_);
  journal_.add(problem);
  totals_.count(problem);
}

void RunLog::add(const results::Start& start) {
  const std::scoped_lock lock(mutex_);
  journal_.add(start);
  journal_.sync();
}

void RunLog::recall(const results::Result& result) {
  console_.recall(result);
  totals_.count_due(result);
  ++totals_.recalled;
  for (const results::Code& code : result.codes) doubts_.add(code);
}

void RunLog::recall(const results::Problem& problem) {
  console_.add(problem);
  totals_.count(problem);
}

void RunLog::resume(uint64_t bytes, const results::Resumption& resumption) {
  journal_.keep_first(bytes);
  journal_.add(resumption);
  console_.resume(totals_);
}

void RunLog::tick() {
  const std::scoped_lock lock(mutex_);
  if (shows_progress_) console_.refresh(totals_so_far());
}

results::Totals RunLog::totals() const {
  const std::scoped_lock lock(mutex_);
  return totals_;
}

void RunLog::require_no_doubt() const {
  const auto reasons = doubts_.reasons();
  if (totals_.is_as_expected() && !reasons.empty())
    throw std::runtime_error(fmt::format("cannot judge: {}", fmt::join(reasons, "; ")));
}

void RunLog::finish() {
  console_.finish(totals_so_far());
  journal_.add(totals_);
}

const results::Totals& RunLog::totals_so_far() {
  totals_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  return totals_;
}

}  // namespace ocltst::runner
