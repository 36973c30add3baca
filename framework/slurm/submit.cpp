#include "submit.hpp"

#include <fmt/format.h>

#include <fstream>

#include <ocltst/base/files.hpp>
#include <ocltst/process/installation.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/reports/merge.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/journal.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/results/shell_command.hpp>
#include <ocltst/runner/run/run.hpp>

#include "slurm.hpp"

namespace ocltst::campaigns {
namespace {

// A task leaves shard-N.exit only if ocltst ended by itself, and so tells submit not to try again.
constexpr std::string_view task_script = R"(#!/bin/bash
cd {directory} || exit
shard={folder}/shard-$SLURM_ARRAY_TASK_ID
if read -r _ 2>/dev/null <"$shard/results.jsonl"; then
  {program} --resume "$shard"
else
  {command} --shard "$SLURM_ARRAY_TASK_ID/{shards}" --out "$shard"
fi
code=$?
((code > 128)) || echo $code >"$shard.exit"
exit $code
)";

std::string text_if_any(const std::filesystem::path& file) {
  return exists(file) ? base::read_file(file) : "";
}

class JobArray {
 public:
  JobArray(const std::filesystem::path& folder, const Submission& submission, uint64_t subtests)
      : folder_(absolute(folder)),
        submission_(submission),
        subtests_(subtests),
        bytes_seen_(submission.shards + 1) {
    const std::string program = runner::installation_prefix() / "bin/ocltst";
    const std::string script = fmt::format(
        task_script, fmt::arg("directory", results::shell_command({std::filesystem::current_path()})),
        fmt::arg("folder", results::shell_command({folder_})),
        fmt::arg("program", results::shell_command({program})),
        fmt::arg("command",
                 results::shell_command({program}) + " " + results::shell_command(submission.run_words)),
        fmt::arg("shards", submission.shards));
    if (exists(job_file()) && text_if_any(script_file()) != script) {
      throw std::runtime_error(fmt::format(
          "{} holds a submission with other options, or from another folder; give --out a new folder",
          folder.string()));
    }
    base::write_file(script_file(), script);
    job_ = text_if_any(job_file());
  }

  // Returns the shards' folders, if each came to its end.
  std::vector<std::filesystem::path> run() {
    // An earlier submit may have been killed while its job goes on.
    if (!job_.empty()) wait();
    for (const uint32_t shard : shards_where([&](uint32_t number) { return !has_run(number); }))
      remove(beside(shard, ".exit"));
    for (uint64_t round = 0; round <= submission_.resubmissions; ++round) {
      const auto tasks = shards_where([&](uint32_t number) { return !exists(beside(number, ".exit")); });
      if (tasks.empty()) break;
      job_ = slurm::submit_array(script_file(), tasks, submission_.sbatch_options);
      base::write_file(job_file(), job_);
      say(fmt::format("Submitted job {} for {} of {} shards", job_, tasks.size(), submission_.shards));
      wait();
    }
    std::vector<std::filesystem::path> folders;
    for (uint32_t shard = 1; shard <= submission_.shards; ++shard) {
      if (has_run(shard)) {
        folders.push_back(beside(shard, ""));
      } else {
        results::print_error(
            {fmt::format("shard {} did not finish; see {}", shard, beside(shard, ".log").string())});
      }
    }
    return folders;
  }

  const std::string& job() const { return job_; }

 private:
  std::filesystem::path script_file() const { return folder_ / "task.sh"; }
  std::filesystem::path job_file() const { return folder_ / "job-id"; }
  std::filesystem::path beside(uint32_t shard, std::string_view suffix) const {
    return folder_ / fmt::format("shard-{}{}", shard, suffix);
  }

  bool has_run(uint32_t shard) const {
    const std::string code = text_if_any(beside(shard, ".exit"));
    return code == "0\n" || code == "1\n";
  }

  std::vector<uint32_t> shards_where(auto holds) const {
    std::vector<uint32_t> shards;
    for (uint32_t shard = 1; shard <= submission_.shards; ++shard) {
      if (holds(shard)) shards.push_back(shard);
    }
    return shards;
  }

  // Asks less and less often, since squeue loads the controller.
  void wait() {
    constexpr double longest_pause = 20;
    for (double pause = 0.5; is_queued(); pause = std::min(pause * 1.2, longest_pause)) {
      runner::pause_for(pause);
      show_progress();
    }
  }

  // A controller that restarts must not end a night's run.
  bool is_queued() {
    constexpr int most_failures = 30;
    try {
      const bool queued = slurm::is_queued(job_);
      failures_ = 0;
      return queued;
    } catch (const std::runtime_error& error) {
      if (++failures_ == most_failures) throw;
      if (failures_ == 1) results::print_error({fmt::format("warning: {}; asking again", error.what())});
      return true;
    }
  }

  void show_progress() {
    for (uint32_t shard = 1; shard <= submission_.shards; ++shard) {
      std::ifstream journal(beside(shard, "") / results::journal_name);
      journal.seekg(bytes_seen_[shard]);
      for (std::string line; std::getline(journal, line).good(); bytes_seen_[shard] += std::ssize(line) + 1)
        results_ += line.starts_with(R"({"type":"result")") ? 1 : 0;
    }
    const size_t ended = shards_where([&](uint32_t shard) { return exists(beside(shard, ".exit")); }).size();
    const auto progress = fmt::format("{} of {} shards have ended; {} results for {} sub-tests", ended,
                                      submission_.shards, results_, subtests_);
    if (progress != std::exchange(progress_, progress)) say(progress);
  }

  static void say(std::string_view line) {
    fmt::print("{}\n", line);
    std::fflush(stdout);
  }

  std::filesystem::path folder_;
  const Submission& submission_;
  uint64_t subtests_;
  std::string job_;
  int failures_ = 0;
  std::vector<std::streamoff> bytes_seen_;
  uint64_t results_ = 0;
  std::string progress_;
};

}  // namespace

int submit(const runner::RunRequest& request, const Submission& submission) {
  runner::catch_interruptions();
  // A mistake in the options is found here, not by every task after its wait in the queue.
  const uint64_t subtests = runner::Suite(request).digest().count;
  const auto folder = results::make_run_folder(request.out);
  std::optional<results::JournalWriter> claim(folder);
  auto again = request.command;
  if (request.out.empty()) again.insert(again.end(), {"--out", folder});
  // This goes into CI logs, and --recover may hold a password.
  const std::string how_to_go_on =
      "to finish the run: " + (request.options.recover.empty()
                                   ? results::shell_command(again)
                                   : "the same command, with " + results::shell_command({"--out", folder}));

  JobArray array(folder, submission, subtests);
  std::vector<std::filesystem::path> shards;
  try {
    shards = array.run();
  } catch (const runner::Interrupted&) {
    runner::catch_interruptions();
    if (!array.job().empty()) slurm::cancel(array.job());
    results::print_error({"the job is cancelled; " + how_to_go_on});
    throw;
  }
  if (shards.size() < submission.shards) throw std::runtime_error(how_to_go_on);
  claim.reset();
  const results::Totals totals = reports::merge(shards, folder);
  return request.options.fail_fast && !totals.is_as_expected() ? runner::exit_unexpected_result
                                                               : runner::exit_code_of(totals);
}

}  // namespace ocltst::campaigns
