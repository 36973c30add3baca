#include <ocltst/reports/compare.hpp>
#include <ocltst/runner/run/run.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view compare_usage = R"(ocltst compare BEFORE AFTER

Shows what changed from one run folder to another. Exit 1 on a regression: a new or different failure, a pass
that became a skip, a missing sub-test, or a measurement that is worse beyond the noise. Exit 2 if either run
is unfinished.
)";

}  // namespace

int compare_command(const Invocation& invocation) {
  po::options_description options(help_width);
  // clang-format off
  options.add_options()
      ("before-device", one("N"), "only this device of BEFORE, by name or counted from 0")
      ("after-device", one("N"), "only this device of AFTER");
  // clang-format on
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help(compare_usage)) return runner::exit_as_expected;
  if (line.operands().size() != 2)
    throw std::runtime_error("compare takes two run folders, the earlier first");
  reports::Source before(line.operands()[0], line.text("before-device"));
  reports::Source after(line.operands()[1], line.text("after-device"));
  const uint64_t regressions = reports::compare(before, after);
  for (const reports::Source* run : {&before, &after}) {
    if (const auto gap = run->gap()) throw std::runtime_error(*gap);
  }
  return regressions == 0 ? runner::exit_as_expected : runner::exit_unexpected_result;
}

}  // namespace ocltst::cli
