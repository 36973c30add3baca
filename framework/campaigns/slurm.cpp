#include <fmt/format.h>

#include <ocltst/api/text.hpp>
#include <ocltst/campaigns/slurm.hpp>
#include <ocltst/runner/captured_process.hpp>

namespace ocltst::campaigns::slurm {
namespace {

std::string output_of(std::vector<std::string> command) {
  constexpr double patience_seconds = 300;
  const std::string name = command.front();
  command.insert(command.begin(), "/usr/bin/env");
  runner::CapturedProcess process(std::move(command), {}, patience_seconds);
  const int status = process.wait();
  std::string output = process.take_output();
  if (status == 0) return output;
  throw std::runtime_error(fmt::format("{} {}: {}", name, process.timed_out() ? "did not answer" : "failed",
                                       api::trimmed(output)));
}

// As in 1-40,42.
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
  std::string pattern;
  for (const char character : path) {
    if (character == '\\') throw std::runtime_error("Slurm cannot write to a path with a backslash: " + path);
    pattern.append(character == '%' ? 2 : 1, character);
  }
  return pattern;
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
  for (const std::string_view line : api::pieces(output, "\n")) {
    const std::string_view id = line.substr(0, line.find(';'));
    if (!id.empty() && id.find_first_not_of("0123456789") == std::string::npos) return std::string(id);
  }
  throw std::runtime_error("sbatch named no job: " + output);
}

// Asking for the job by its id would fail once Slurm has forgotten it, just as when the controller is down.
bool is_queued(const std::string& job) {
  const std::string output = output_of({"squeue", "--me", "--all", "--noheader", "--format=%F"});
  return std::ranges::count(api::pieces(output, "\n"), job) > 0;
}

void cancel(const std::string& job) { output_of({"scancel", job}); }

}  // namespace ocltst::campaigns::slurm
