#include <ocltst/runner/run/run.hpp>
#include <ocltst/slurm/submit.hpp>

#include "nightly_options.hpp"
#include "run_options.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view submit_usage = R"(ocltst submit --shards N [OPTION...]

Runs the selection as a Slurm job array, waits, and merges the shards. The nodes must see ocltst, the current
folder and the run folder at the same paths. The same command with the same --out finishes an interrupted one.
)";

constexpr std::array passed_to_sbatch = {"partition", "gpus", "gres", "time"};
constexpr uint64_t most_resubmissions = 1000;

po::options_description slurm_options() {
  po::options_description options("Slurm", help_width);
  // clang-format off
  options.add_options()
      ("shards", one("N"), "the number of tasks")
      ("partition", one("NAME"), "as for sbatch")
      ("gpus", one("[TYPE:]N"), "as for sbatch, for each task")
      ("gres", one("LIST"), "as for sbatch")
      ("time", one("TIME"), "as for sbatch, for each task")
      ("sbatch", many("OPTION"), "any other option of sbatch, as in --sbatch=--account=lab")
      ("resubmit", one("N"), "submit the tasks that Slurm ended up to N times more (3)");
  // clang-format on
  return options;
}

}  // namespace

int submit_command(const Invocation& invocation) {
  auto own = slurm_options();
  const CommandLine line(invocation.arguments, run_options().add(nightly_options()).add(own));
  if (line.printed_help(submit_usage)) return runner::exit_as_expected;
  line.refuse_operands();
  if (!line.has("shards")) throw std::runtime_error("submit needs --shards N");
  for (const std::string option : {"shard", "bisect"}) {
    if (line.has(option)) throw std::runtime_error("submit takes no --" + option);
  }
  auto request = read_run_request(line, invocation);
  read_nightly_options(line, request);

  own.add_options()("out", "");
  campaigns::Submission submission{
      .shards = static_cast<uint32_t>(*line.number("shards", 1, results::most_shards)),
      .resubmissions = line.number("resubmit", 0, most_resubmissions).value_or(3),
      .run_words = line.words_without(own)};
  for (const std::string option : passed_to_sbatch) {
    if (line.has(option)) submission.sbatch_options.push_back("--" + option + "=" + *line.text(option));
  }
  std::ranges::copy(line.texts("sbatch"), std::back_inserter(submission.sbatch_options));
  return campaigns::submit(request, submission);
}

}  // namespace ocltst::cli
