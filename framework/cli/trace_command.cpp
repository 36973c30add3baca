#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>
#include <ocltst/trace/views/diff.hpp>
#include <ocltst/trace/views/print.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {

int trace_command(const Invocation& invocation) {
  po::options_description options(help_width);
  auto add = options.add_options();
  add("format", one("FORMAT"), "text (the default), jsonl, summary, or chrome for a Perfetto timeline");
  add("function", many("NAME"), "only calls of this function; a glob, or a list with commas");
  add("ignore", many("NAME"), "no calls of this function");
  add("handle", many("NAME"), "only calls that name this object, such as buffer#3, or this kernel");
  add("thread", many("N"), "only calls of this thread");
  add("failed", "only calls that failed or did not return, and commands that failed");
  add("diff", "show where two runs part, ignoring addresses and times; exit 1 if they do");
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help("ocltst trace PATH [OPTION...]\nocltst trace --diff PATH PATH [OPTION...]\n\n"
                        "Prints a trace that --wrap trace recorded, or all those in a run folder.\n")) {
    return runner::exit_as_expected;
  }
  const auto& paths = line.operands();
  const bool is_diff = line.has("diff");
  if (paths.size() != (is_diff ? 2 : 1)) {
    throw std::runtime_error(is_diff ? "--diff takes two traces or run folders"
                                     : "trace takes one trace or run folder; see --help");
  }
  const std::string format = line.choice("format", trace::format_names());
  if (is_diff && format != "text") throw std::runtime_error("--diff prints only text");
  trace::Filter filter({.functions = line.texts("function"),
                        .ignored = line.texts("ignore"),
                        .handles = line.texts("handle"),
                        .threads = line.texts("thread"),
                        .only_failed = line.has("failed")});

  trace::Remarks remarks;
  bool differs = false;
  if (is_diff) {
    differs = trace::print_difference(paths[0], paths[1], filter, remarks);
  } else {
    trace::print_traces(trace::find_traces(paths[0], remarks), format, filter, remarks);
  }
  for (const std::string& remark : remarks.lines) results::print_error({remark});
  if (remarks.has_bad_input) return runner::exit_could_not_do_job;
  filter.refuse_unknown_names();
  return differs ? runner::exit_unexpected_result : runner::exit_as_expected;
}

}  // namespace ocltst::cli
