#include "slurm.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <ocltst/base/text.hpp>
#include <ocltst/process/captured_process.hpp>

namespace ocltst::campaigns::slurm {
namespace {

// A user's own filters for squeue and scancel would hide the job from them, and sbatch must not wait for it.
runner::Environment without_personal_defaults() {
  runner::Environment changes = {{"SBATCH_WAIT", ""}};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    if (assignment.starts_with("SQUEUE_") || assignment.starts_with("SCANCEL_"))
      changes.emplace(assignment.substr(0, assignment.find('=')), "");
  }
  return changes;
}

std::string id_of(const std::string& job) { return job.substr(0, job.find(';')); }

std::vector<std::string> on_cluster_of(const std::string& job, std::vector<std::string> command) {
  if (const size_t semicolon = job.find(';'); semicolon != std::string::npos)
    command.insert(command.begin() + 1, "--clusters=" + job.substr(semicolon + 1));
  return command;
}

std::string output_of(std::vector<std::string> command) {
  constexpr double patience_seconds = 300;
  const std::string name = command.front();
  command.insert(command.begin(), "/usr/bin/env");
  runner::CapturedProcess process(std::move(command), without_personal_defaults(), patience_seconds);
  const int status = process.wait();
  std::string output = process.take_output();
  if (status == 0) return output;
  throw std::runtime_error(fmt::format("{} {}: {}", name, process.timed_out() ? "did not answer" : "failed",
                                       base::trimmed(output)));
}

// As in 1-40,42-42.
std::string ranges_of(const std::vector<uint32_t>& tasks) {
  std::vector<std::string> ranges;
  for (auto first = tasks.begin(); first != tasks.end();) {
    auto last = first;
    while (last + 1 != tasks.end() && last[1] == *last + 1) ++last;
    ranges.push_back(fmt::format("{}-{}", *first, *last));
    first = last + 1;
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

// sbatch(1), "filename pattern".
std::string as_pattern(const std::string& path) {
  if (path.find('\\') != std::string::npos)
    throw std::runtime_error("Slurm cannot write to a path with a backslash: " + path);
  return base::replaced(path, "%", "%%");
}

}  // namespace

std::string submit_array(const std::filesystem::path& script, const std::vector<uint32_t>& tasks,
                         const std::vector<std::string>& options) {
  std::vector<std::string> command = {"sbatch", "--job-name=ocltst", "--requeue", "--open-mode=append",
                                      "--output=" + as_pattern(script.parent_path()) + "/shard-%a.log"};
  std::ranges::copy(options, std::back_inserter(command));
  command.insert(command.end(), {"--parsable", "--array=" + ranges_of(tasks), script});
  // ID or ID;CLUSTER, among any warnings.
  const std::string output = output_of(command);
  for (const std::string_view line : base::pieces(output, "\n")) {
    if (base::number_in<uint64_t>(id_of(std::string(line)))) return std::string(line);
  }
  throw std::runtime_error("sbatch named no job: " + output);
}

// Only this job is asked for, since a list of all the user's can be too long to be kept whole.
bool is_queued(const std::string& job) try {
  const std::string id = id_of(job);
  const std::string output =
      output_of(on_cluster_of(job, {"squeue", "--me", "--all", "--noheader", "--format=%F", "--jobs=" + id}));
  return std::ranges::count(base::pieces(output, "\n"), id) > 0;
} catch (const std::runtime_error& error) {
  // Slurm forgets a job some minutes after its end.
  if (std::string_view(error.what()).find("Invalid job id") != std::string_view::npos) return false;
  throw;
}

void cancel(const std::string& job) { output_of(on_cluster_of(job, {"scancel", id_of(job)})); }

}  // namespace ocltst::campaigns::slurm
