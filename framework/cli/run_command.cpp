#include <fmt/core.h>

#include <ocltst/process/installation.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/resume.hpp>
#include <ocltst/runner/run/run.hpp>

#include "amd_options.hpp"
#include "commands.hpp"
#include "nightly_options.hpp"
#include "run_options.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view run_examples = R"(
Examples:
  ocltst                                   run every installed module on the first GPU
  ocltst -m libgltexture.so -t 3           run one sub-test
  ocltst -m gltexture -l                   list a module's sub-tests
  ocltst -t '*rgba8*' -a 4-7 -p pocl -j 4  select by glob, avoid by number, on PoCL with four workers
  ocltst -m ./libacme.so --param n=4096    run your own module

Exit code: 0 nothing unexpected, 1 an unexpected result, 2 could not do the job, 128+n signal n.
)";

std::string run_usage() {
  std::string usage = "Tests and debugs OpenCL drivers.\n\n  ocltst [OPTION...]  run sub-tests\n";
  for (const Command& command : commands)
    usage += fmt::format("  ocltst {:13}{}\n", command.name, command.summary);
  return usage;
}

int list_subtests(const runner::RunRequest& request) {
  const runner::Suite suite(request);
  for (const auto& subtest : suite.subtests())
    fmt::print("{} {}[{}]\n", subtest.id(), subtest.test().name, subtest.number);
  return suite.problems().empty() ? runner::exit_as_expected : runner::exit_could_not_do_job;
}

int resume_run(const CommandLine& line) {
  for (const std::string& option : line.given()) {
    if (option == "resume" || option == "jobs" || option == "recover") continue;
    throw std::runtime_error(
        fmt::format("--resume uses the options that the run was started with, so it takes no --{}", option));
  }
  return runner::resume(*line.text("resume"), {line.number("jobs", 1, most_workers), line.text("recover")});
}

// git takes 2 for a bad commit, and would blame one whose driver does not even load.
int run_for_bisect(const runner::RunRequest& request) {
  try {
    const int code = runner::run(request);
    if (code != runner::exit_could_not_do_job) return code;
  } catch (const runner::WorkerLost& lost) {
    results::print_error(lost.problem);
  } catch (const std::runtime_error& error) {
    results::print_error({error.what()});
  }
  results::print_error({"--bisect: nothing could be judged"});
  return runner::exit_bisect_skip;
}

}  // namespace

int run_command(const Invocation& invocation) {
  auto options = run_options();
  options.add(nightly_options()).add(amd_options());
  options.add_options()(
      "resume", one("DIR"),
      "finish an interrupted run, with its own options; only -j and --recover may be given too");
  options.add_options()("list,l", "print the selected sub-tests and run nothing")("version",
                                                                                  "print the version");
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help(run_usage(), run_examples)) return runner::exit_as_expected;
  if (line.has("version")) {
    fmt::print("ocltst {}\n", runner::version());
    return runner::exit_as_expected;
  }
  line.refuse_operands();
  if (line.has("resume")) return resume_run(line);
  auto request = read_run_request(line, invocation);
  read_nightly_options(line, request);
  read_amd_options(line, request.options);
  if (line.has("list")) return list_subtests(request);
  return request.options.bisect ? run_for_bisect(request) : runner::run(request);
}

}  // namespace ocltst::cli
