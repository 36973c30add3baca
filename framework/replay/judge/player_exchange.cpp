#include "player_exchange.hpp"

#include <fmt/core.h>

#include <ocltst/base/files.hpp>
#include <ocltst/process/installation.hpp>

namespace ocltst::replay {
namespace {

// Less the last, if the player died while it wrote that.
std::vector<std::vector<std::string>> memories_in(std::string_view bytes,
                                                  const std::vector<Launch>& launches) {
  std::vector<std::vector<std::string>> all;
  for (const Launch& launch : launches) {
    std::vector<std::string> memories;
    for (const LaunchMemory& memory : launch.memories) {
      if (bytes.size() < memory.before.size()) return all;
      memories.emplace_back(bytes.substr(0, memory.before.size()));
      bytes.remove_prefix(memory.before.size());
    }
    all.push_back(std::move(memories));
  }
  return all;
}

}  // namespace

runner::Program program_for(const Replay& replay, const std::filesystem::path& exchange_file) {
  Exchange exchange{replay.request};
  exchange.request.platform = replay.side->device.platform_number;
  exchange.request.device = replay.side->device.device_number;
  exchange.request.device_key = replay.side->device.key;
  exchange.request.has_launches = !replay.launches.empty();
  const std::string work = replay.launches.empty() ? encoded(replay.candidate) : encoded(replay.launches);
  exchange.request.size = sizeof exchange + work.size();
  base::write_file(exchange_file, std::string(trace::bytes_of(exchange)).append(work));

  runner::Program program{
      {runner::installed("ocltst-player"), replay.capture, exchange_file, replay.files_folder},
      replay.side->configuration,
      replay.files_folder,
      replay.environment};
  auto& wrappers = program.configuration.wrappers;
  wrappers.insert(wrappers.begin(), replay.wrappers.begin(), replay.wrappers.end());
  return program;
}

ReplayOutcome outcome_of(const Replay& replay, runner::ProgramOutcome ended,
                         const std::filesystem::path& exchange_file) {
  const std::string bytes = base::read_file(exchange_file);
  auto exchange = trace::load<Exchange>(bytes);
  std::filesystem::remove(exchange_file);
  const std::string_view answers =
      std::string_view(bytes).substr(std::min(exchange.request.size, bytes.size()));
  Report& report = exchange.report;
  // The driver has had the same memory.
  report.function[sizeof report.function - 1] = report.message[sizeof report.message - 1] = '\0';
  report.library[sizeof report.library - 1] = '\0';
  ReplayOutcome outcome{.report = report, .output = std::move(ended.output), .seconds = ended.seconds};
  if (report.ending == Ending::unfinished || (report.ending == Ending::same && ended.exit_code != 0)) {
    outcome.has_hung = ended.timed_out;
    outcome.signal = ended.signal;
    outcome.exit_code = ended.exit_code;
    outcome.death =
        !ended.death.empty() ? ended.death : fmt::format("exited with code {}", ended.exit_code.value_or(0));
  }
  outcome.memories = memories_in(answers, replay.launches);
  for (size_t at = 0; replay.request.judges_outputs && at + sizeof(WrongOutput) <= answers.size();
       at += sizeof(WrongOutput))
    outcome.wrong_outputs.push_back(trace::load<WrongOutput>(answers.substr(at)));
  outcome.doubts = std::move(ended.doubts);
  for (const runner::WrapperNote& note : ended.notes) {
    if (note.kind == api::NoteKind::finding) outcome.findings.push_back(note);
    if (note.kind == api::NoteKind::warning && !note.text.empty()) outcome.warnings.push_back(note);
  }
  return outcome;
}

}  // namespace ocltst::replay
