#include "replay_rig.hpp"

#include <fmt/format.h>

#include "player_exchange.hpp"

namespace ocltst::replay {

ReplaySide::ReplaySide(protocol::Configure way, const runner::DeviceWish& wish)
    : configuration(std::move(way)), device(runner::DeviceSurvey(configuration, std::nullopt).choose(wish)) {}

std::string ReplaySide::description() const {
  std::string text = fmt::format("{} on {}, driver {}", device.name, device.platform, device.driver_version);
  if (!configuration.wrappers.empty())
    text += fmt::format(", under {}", fmt::join(configuration.wrappers, " and "));
  if (!configuration.build_options.empty()) text += ", with the build options " + configuration.build_options;
  return text;
}

bool ReplayOutcome::ends_like(const ReplayOutcome& other) const {
  const auto end_of = [](const ReplayOutcome& one) {
    return std::tuple(one.report.ending, one.report.actual, one.has_hung, one.death.empty(), one.signal,
                      one.exit_code);
  };
  return end_of(*this) == end_of(other);
}

std::string ReplayOutcome::symptom() const {
  return death.empty() ? fmt::format("{}: {}", report.function, report.message)
                       : death.substr(0, death.find("; calls before"));
}

std::string spelled(const runner::WrapperNote& finding) { return finding.wrapper + ": " + finding.text; }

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
        outcomes[index] = outcome_of(replays[index], std::move(ended), exchange_files[index]);
      });
  for (const ReplayOutcome& outcome : outcomes) {
    if (outcome.report.lacks_device) throw std::runtime_error(outcome.report.message);
  }
  return outcomes;
}

ReplayOutcome ReplayRig::run(const Replay& replay, double timeout_seconds) {
  ReplayOutcome outcome = std::move(run_all({replay}, timeout_seconds)[0]);
  if (outcome.is_unusable()) throw std::runtime_error(outcome.report.message);
  if (outcome.is_unfit()) {
    throw std::runtime_error(fmt::format("the capture does not fit {}: {}{}", replay.side->description(),
                                         outcome.symptom(),
                                         outcome.output.empty() ? "" : "\n" + outcome.output));
  }
  return outcome;
}

}  // namespace ocltst::replay
