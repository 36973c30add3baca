#include <limits>

#include <ocltst/campaigns/sweep.hpp>
#include <ocltst/runner/run/run.hpp>

#include "campaign_options.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view sweep_usage = R"(ocltst sweep [OPTION...] [-- PROGRAM [ARGUMENT...]]

Fails each CL call of each sub-test, or of a program, in turn, and reports what came of it: handled, ignored,
leaked, misused, crashed or hung. Exit 1 on any of the last four, and 2 if a call was left out or a run could
not be judged. Without -j, it uses every core, up to 8.
)";

campaigns::SweepOptions read_sweep_options(const CommandLine& line) {
  campaigns::SweepOptions options;
  options.calls = line.text("call").value_or(options.calls);
  std::ranges::replace(options.calls, ',', '+');
  options.error = line.text("error").value_or("");
  if (options.error.find(',') != std::string::npos) throw std::runtime_error("--error takes one error");
  options.most_alike =
      line.number("limit", 1, std::numeric_limits<uint32_t>::max()).value_or(options.most_alike);
  options.lists_all = line.has("each");
  return options;
}

void refuse_options_of_subtests(const CommandLine& line) {
  const auto for_programs = driver_options();
  const auto all = run_options();
  for (const auto& option : all.options()) {
    const std::string& name = option->long_name();
    if (!line.has(name) || name == "jobs" || name == "timeout" || name == "out") continue;
    if (!for_programs.find_nothrow(name, false))
      throw std::runtime_error("--" + name + " is for sub-tests, not for a program");
  }
}

}  // namespace

int sweep_command(const Invocation& invocation) {
  auto options = run_options();
  // clang-format off
  options.add_options()
      ("call", one("GLOB,..."), "fail only these functions; a glob after - leaves some out")
      ("error", one("NAME"), "fail the calls that may return this error, with it (default: CL_OUT_OF_RESOURCES)")
      ("limit", one("N"), "fail at most N calls of each function; more give exit 2 (default: 1000)")
      ("each", "list every call, not only those that went wrong (default for one sub-test)");
  // clang-format on
  const auto& words = invocation.arguments;
  const auto separator = std::ranges::find(words, "--");
  const CommandLine line({words.begin(), separator}, options);
  if (line.printed_help(sweep_usage)) return runner::exit_as_expected;
  if (!line.operands().empty() || words.end() - separator == 1) {
    throw std::runtime_error("a module goes after -m and a program after --, as in: ocltst sweep -- PROGRAM");
  }
  const auto chosen = read_sweep_options(line);
  if (separator == words.end())
    return campaigns::sweep_subtests(read_campaign_request(line, invocation), chosen);
  refuse_options_of_subtests(line);
  return campaigns::sweep_program({separator + 1, words.end()}, read_campaign_request(line, invocation),
                                  chosen);
}

}  // namespace ocltst::cli
