#include "replay_common.hpp"

#include <fmt/core.h>

#include <ocltst/replay/launch/launch_script.hpp>
#include <ocltst/replay/launch/test_file.hpp>
#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/output_file.hpp>
#include <ocltst/runner/run/run.hpp>
#include <ocltst/trace/format/capture_format.hpp>

namespace ocltst::replay {
namespace {

// As a process leaves that only loads OpenCL.
bool holds_nothing(const std::filesystem::path& capture) try {
  trace::Reader reader(capture, trace::Detail::raw);
  while (reader.call_count() == 0 && reader.next()) continue;
  return reader.call_count() == 0 && !reader.file().problem();
} catch (const std::runtime_error&) {
  return false;  // Loading it will say why.
}

void check_c_path(const std::filesystem::path& file, const std::filesystem::path& capture) {
  std::error_code absent;
  if (equivalent(file, capture, absent))
    throw std::runtime_error("--emit " + file.string() + " would replace the capture");
  if (file.empty() || is_directory(file, absent) || !is_directory(absolute(file).parent_path(), absent))
    throw std::runtime_error("--emit needs a file in a folder that exists, not '" + file.string() + "'");
  results::check_output(file);
}

}  // namespace

std::vector<std::filesystem::path> find_captures(const std::filesystem::path& path) {
  std::error_code reported_on_opening;
  if (!is_directory(path, reported_on_opening)) return {path};
  std::vector<std::filesystem::path> found;
  for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(path)) {
    if (file.extension() == trace::file_extension &&
        file.filename().string().starts_with(capture::file_stem) && !holds_nothing(file))
      found.push_back(file);
  }
  if (found.empty())
    throw std::runtime_error(path.string() + " holds no capture of any call; record one with --wrap capture");
  std::ranges::sort(found);
  return found;
}

std::filesystem::path only_capture(const ReplayOptions& options) {
  const auto captures = find_captures(options.path);
  if (captures.size() > 1) {
    throw std::runtime_error(fmt::format("{} holds {} captures; name one, such as {}", options.path.string(),
                                         captures.size(), captures[0].string()));
  }
  check_c_path(*options.emitted, captures[0]);
  return captures[0];
}

void refuse_if_partial(const Script& script) {
  if (!script.unknown_function.empty()) {
    script.refuse("is partial, and gives no reproducer: the program called " + script.unknown_function +
                  ", which has no row; put one into OCLTST_FUNCTIONS and capture it again");
  }
}

Candidate whole_as(const ReplayOptions& options) {
  return {.threading = options.threading.value_or(Threading::ordered)};
}

double replay_timeout(const Script& script, std::optional<double> wanted) {
  return wanted.value_or(std::max(runner::default_timeout_seconds, 10 * script.seconds));
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_left_out(const Script& script) {
  constexpr size_t most_shown = 5;
  for (size_t index = 0; index < std::min(most_shown, script.left_out.size()); ++index)
    fmt::print("  not replayed: {}\n", results::printable(script.left_out[index]));
  if (script.left_out.size() > most_shown)
    fmt::print("  not replayed: {}\n", counted(script.left_out.size() - most_shown, "more call"));
}

size_t write_c_file(const std::filesystem::path& file, const Script& arranged, CProgram program,
                    const ReplaySide& side) {
  program.heading += "\nSeen on: " + side.description();
  program.platform = side.device.platform;
  program.device = side.device.device_number;
  program.build_options = side.configuration.build_options;
  const std::string source = c_source(arranged, program);
  results::write_output(file, source);
  return std::ranges::count(source, '\n');
}

size_t write_launch(const Launch& launch, const ReplayOptions& options, CProgram program,
                    const ReplaySide& side) {
  if (!is_kernel_test_file(*options.emitted)) {
    Script script = script_of(launch);
    program.tolerance = options.tolerance;
    arrange(script, {.tolerance = options.tolerance});
    return write_c_file(*options.emitted, script, std::move(program), side);
  }
  program.heading += "\nSeen on: " + side.description();
  const std::string text = kernel_test_file(launch, program.heading, options.tolerance);
  results::write_output(*options.emitted, text);
  return std::ranges::count(text, '\n');
}

}  // namespace ocltst::replay
