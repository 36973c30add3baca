#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <iostream>
#include <system_error>

#include <ocltst/reports/report.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/runner/installation.hpp>
#include <ocltst/runner/run.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view report_usage = R"(ocltst report DIR --format FORMAT [-o FILE]

Writes a report of the run in DIR.
)";

void write_report(const reports::Format& format, reports::Source& run, std::ostream& stream,
                  const std::string& name) {
  if (stream) format.write(run, {stream, runner::installed("report")});
  if (!stream.flush()) throw std::system_error(errno, std::generic_category(), "cannot write " + name);
}

// A report that fails leaves the file as it was: it may be last night's baseline.
void write_report_file(const reports::Format& format, reports::Source& run,
                       const std::filesystem::path& file) {
  if (file.filename() == results::journal_name)
    throw std::runtime_error("-o: a journal is never overwritten");
  if (exists(file) && !is_regular_file(symlink_status(file))) {
    std::ofstream stream(file, std::ios::binary);
    return write_report(format, run, stream, file);
  }
  const std::filesystem::path draft = file.string() + ".part";
  try {
    std::ofstream stream(draft, std::ios::binary);
    write_report(format, run, stream, file);
    rename(draft, file);
  } catch (...) {
    std::remove(draft.c_str());
    throw;
  }
}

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
  if (const auto file = line.text("output")) {
    write_report_file(format, run, *file);
  } else {
    write_report(format, run, std::cout, "the report");
  }
  if (const uint64_t lacking = run.totals().not_run; lacking > 0)
    results::print_error(
        {fmt::format("warning: the run is unfinished: {} sub-tests have no result", lacking)});
  return runner::exit_as_expected;
}

}  // namespace ocltst::cli
