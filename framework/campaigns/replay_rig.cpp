#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include <ocltst/api/capture_format.hpp>
#include <ocltst/api/files.hpp>
#include <ocltst/campaigns/replay_rig.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/installation.hpp>
#include <ocltst/runner/program.hpp>

namespace ocltst::campaigns {
namespace {

runner::Program program_for(const Replay& replay, const std::filesystem::path& exchange_file) {
  replay::Exchange exchange{replay.request};
  exchange.request.platform = replay.side->device.platform_number;
  exchange.request.device = replay.side->device.device_number;
  std::string bytes(reinterpret_cast<const char*>(&exchange), sizeof exchange);
  bytes.append(replay.selection.begin(), replay.selection.end());
  api::write_file(exchange_file, bytes);

  runner::Program program{{runner::installed("ocltst-player"), replay.capture, exchange_file},
                          replay.side->configuration,
                          replay.files_folder};
  auto& wrappers = program.configuration.wrappers;
  wrappers.insert(wrappers.begin(), replay.wrappers.begin(), replay.wrappers.end());
  return program;
}

ReplayOutcome outcome_of(runner::ProgramOutcome ended, const std::filesystem::path& exchange_file) {
  replay::Exchange exchange;
  std::ifstream(exchange_file, std::ios::binary).read(reinterpret_cast<char*>(&exchange), sizeof exchange);
  std::filesystem::remove(exchange_file);
  replay::Report& report = exchange.report;
  // The driver has had the same memory.
  report.function[sizeof report.function - 1] = report.message[sizeof report.message - 1] = '\0';
  ReplayOutcome outcome{.report = report, .output = std::move(ended.output), .seconds = ended.seconds};
  if (report.ending == replay::Ending::unfinished ||
      (report.ending == replay::Ending::same && ended.exit_code != 0)) {
    outcome.has_hung = ended.timed_out;
    outcome.death =
        !ended.death.empty() ? ended.death : fmt::format("exited with code {}", ended.exit_code.value_or(0));
  }
  for (const runner::WrapperNote& note : ended.notes) {
    if (note.kind == api::NoteKind::finding) outcome.findings.push_back(note.wrapper + ": " + note.text);
  }
  return outcome;
}

}  // namespace

ReplaySide::ReplaySide(protocol::Configure way, const runner::DeviceWish& wish)
    : configuration(std::move(way)), device(runner::DeviceSurvey(configuration, std::nullopt).choose(wish)) {}

std::string ReplaySide::description() const {
  std::string text = fmt::format("{} on {}, driver {}", device.name, device.platform, device.driver_version);
  if (!configuration.wrappers.empty())
    text += fmt::format(", under {}", fmt::join(configuration.wrappers, " and "));
  if (!configuration.build_options.empty()) text += ", with the build options " + configuration.build_options;
  return text;
}

std::string ReplayOutcome::symptom() const {
  return death.empty() ? fmt::format("{}: {}", report.function, report.message)
                       : death.substr(0, death.find("; calls before"));
}

std::vector<ReplayOutcome> ReplayRig::run_all(const std::vector<Replay>& replays, double timeout_seconds) {
  std::vector<ReplayOutcome> outcomes(replays.size());
  std::vector<std::filesystem::path> exchange_files;
  runner::run_programs(
      {workers_, timeout_seconds},
      [&]() -> std::optional<runner::Program> {
        if (exchange_files.size() == replays.size()) return std::nullopt;
        Replay replay = replays[exchange_files.size()];
        if (replay.files_folder.empty()) replay.files_folder = new_path();
        return program_for(replay, exchange_files.emplace_back(new_path()));
      },
      [&](size_t index, runner::ProgramOutcome ended) {
        outcomes[index] = outcome_of(std::move(ended), exchange_files[index]);
      });
  return outcomes;
}

ReplayOutcome ReplayRig::run(const Replay& replay, double timeout_seconds) {
  ReplayOutcome outcome = std::move(run_all({replay}, timeout_seconds)[0]);
  if (outcome.is_unusable()) throw std::runtime_error(outcome.report.message);
  return outcome;
}

std::vector<std::filesystem::path> find_captures(const std::filesystem::path& path) {
  std::error_code reported_on_opening;
  if (!is_directory(path, reported_on_opening)) return {path};
  std::vector<std::filesystem::path> found;
  for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(path)) {
    // A process that only loads OpenCL leaves a capture of nothing.
    if (file.extension() == trace::file_extension &&
        file.filename().string().starts_with(capture::file_stem)) {
      trace::Reader reader(file);
      while (reader.call_count() == 0 && reader.next()) continue;
      if (reader.call_count() > 0 || reader.file().problem()) found.push_back(file);
    }
  }
  if (found.empty())
    throw std::runtime_error(path.string() + " holds no capture of any call; record one with --wrap capture");
  std::ranges::sort(found);
  return found;
}

double replay_timeout(const replay::Script& script, std::optional<double> wanted) {
  return wanted.value_or(
      std::max(runner::default_timeout_seconds, 10 * static_cast<double>(script.reader->time()) / 1e9));
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_left_out(const replay::Script& script) {
  constexpr size_t most_shown = 5;
  for (size_t index = 0; index < std::min(most_shown, script.left_out.size()); ++index)
    fmt::print("  not replayed: {}\n", results::printable(script.left_out[index]));
  if (script.left_out.size() > most_shown)
    fmt::print("  not replayed: {}\n", counted(script.left_out.size() - most_shown, "more call"));
}

void check_c_path(const std::filesystem::path& file, const std::filesystem::path& capture) {
  std::error_code absent;
  if (equivalent(file, capture, absent))
    throw std::runtime_error("--emit " + file.string() + " would replace the capture");
  if (file.empty() || is_directory(file, absent) || !is_directory(absolute(file).parent_path(), absent))
    throw std::runtime_error("--emit needs a file in a folder that exists, not '" + file.string() + "'");
}

size_t write_c_file(const std::filesystem::path& file, const replay::Script& arranged,
                    replay::CProgram program, const ReplaySide& side) {
  program.heading += "\nSeen on: " + side.description();
  program.platform = side.device.platform;
  program.device = side.device.device_number;
  const std::string source = replay::c_source(arranged, program);
  api::write_file(file, source);
  return std::ranges::count(source, '\n');
}

}  // namespace ocltst::campaigns
