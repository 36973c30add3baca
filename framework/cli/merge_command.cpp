#include <ocltst/reports/merge.hpp>
#include <ocltst/runner/run/run.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view merge_usage = R"(ocltst merge DIR... --out DIR

Joins shards into one run. Exit 1 if that has an unexpected result; 2 if a shard is missing, unfinished,
doubled, or ran with another selection, driver, kind of device, build of a module or setting.
)";

}  // namespace

int merge_command(const Invocation& invocation) {
  po::options_description options(help_width);
  options.add_options()("out", one("DIR"), "the new run folder");
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help(merge_usage)) return runner::exit_as_expected;
  if (line.operands().empty() || !line.has("out"))
    throw std::runtime_error("merge takes the shards' folders and --out DIR");
  return runner::exit_code_of(
      reports::merge({line.operands().begin(), line.operands().end()}, *line.text("out")));
}

}  // namespace ocltst::cli
