// Slurm's commands. Each throws what the command printed if it fails.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ocltst::campaigns::slurm {

// Returns the job, as ID or ID;CLUSTER. A task's output is appended to shard-TASK.log beside the script.
std::string submit_array(const std::filesystem::path& script, const std::vector<uint32_t>& tasks,
                         const std::vector<std::string>& options);

// Whether any task is yet to end.
bool is_queued(const std::string& job);

void cancel(const std::string& job);

}  // namespace ocltst::campaigns::slurm
