#pragma once

#include <ocltst/runner/run/plan.hpp>

namespace ocltst::campaigns {

struct Submission {
  uint32_t shards = 1;
  uint64_t resubmissions = 0;
  std::vector<std::string> run_words;  // The options of each shard's run.
  std::vector<std::string> sbatch_options;
};

// Runs the shards as a Slurm job array and merges them. Ends as a run does.
int submit(const runner::RunRequest& request, const Submission& submission);

}  // namespace ocltst::campaigns
