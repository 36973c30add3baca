#include <fmt/format.h>

#include <ocltst/process/installation.hpp>
#include <ocltst/reports/report.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/output_file.hpp>
#include <ocltst/runner/run/run.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view report_usage = R"(ocltst report DIR --format FORMAT [-o FILE]

Writes a report of the run in DIR. Exit 2 after the csv of an unfinished run, since that cannot show what is missing.
)";

}  // namespace

int report_command(const Invocation& invocation) {
  std::vector<std::string> names(reports::formats.size());
  std::ranges::transform(reports::formats, names.begin(), &reports::Format::name);
  const std::string any_name = fmt::format("one of {}", fmt::join(names, ", "));
  po::options_description options(help_width);
  // clang-format off
  options.add_options()
      ("format", one("FORMAT"), any_name.c_str())
      ("output,o", one("FILE"), "write to this file, not to standard output")
      ("device", one("N"), "only this device of the run, by name or counted from 0");
  // clang-format on
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help(report_usage)) return runner::exit_as_expected;
  if (line.operands().size() != 1 || !line.has("format"))
    throw std::runtime_error("report takes one run folder and --format, " + any_name);
  const auto& format =
      *std::ranges::find(reports::formats, line.choice("format", names), &reports::Format::name);

  reports::Source run(line.operands().front(), line.text("device"));
  results::OutputFile file(line.text("output").value_or("/dev/stdout"));
  format.write(run, {file.stream(), runner::installed("report.html")});
  file.commit();
  if (const auto gap = run.gap()) {
    // Rows alone would pass for the whole run. The other formats show the gap, or err towards red.
    if (format.name == "csv") throw std::runtime_error(*gap);
    results::print_error({"warning: " + *gap});
  }
  return runner::exit_as_expected;
}

}  // namespace ocltst::cli
