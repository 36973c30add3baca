#include "bench.hpp"

#include <fmt/core.h>

#include <cmath>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/process/captured_process.hpp>
#include <ocltst/process/installation.hpp>
#include <ocltst/results/journal_reader.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/runner/program/c_compiler.hpp>
#include <ocltst/runner/schedule/rerun.hpp>

#include "recorded_failure.hpp"

namespace ocltst::findings {

std::string run_ocltst(std::vector<std::string> arguments, std::optional<double> limit_seconds) {
  arguments.insert(arguments.begin(), runner::installation_prefix() / "bin" / "ocltst");
  if (limit_seconds)
    arguments.insert(arguments.begin(), {"/usr/bin/env", "timeout", fmt::format("{:.1f}", *limit_seconds)});
  // It writes the best that it has in that time.
  constexpr double time_to_stop = 10;
  runner::CapturedProcess process(std::move(arguments), {}, limit_seconds.value_or(HUGE_VAL) + time_to_stop);
  process.wait();
  return process.take_output();
}

results::Result Bench::rerun(const runner::Subtest& subtest, const std::filesystem::path& folder,
                             bool under_capture, std::optional<double> timeout_seconds) const {
  results::RunOptions changed = options;
  if (under_capture) changed.wrappers.insert(changed.wrappers.begin(), "capture");
  if (timeout_seconds) changed.timeout_seconds = timeout_seconds;
  const runner::Setting setting{.device = side.device};
  std::vector<std::string> words = runner::rerun_words("ocltst", changed, {subtest, &setting});
  words.erase(words.begin());
  words.insert(words.end(), {"--out", folder});
  const std::string output = run_ocltst(std::move(words));
  if (exists(folder / results::journal_name)) {
    results::JournalReader journal(folder);
    while (auto record = journal.next()) {
      if (auto* result = std::get_if<results::Result>(&*record)) return std::move(*result);
    }
  }
  const std::string_view said = base::trimmed(output);
  throw Obstacle(fmt::format("it cannot be run again: {}", said.substr(said.rfind('\n') + 1)));
}

runner::ProgramOutcome Bench::run(const std::filesystem::path& program,
                                  const std::vector<std::string>& emulated, double timeout_seconds) const {
  std::optional<runner::Program> next = runner::Program{
      {program, std::to_string(side.device.platform_number), std::to_string(side.device.device_number)},
      side.configuration,
      program.parent_path() / "files"};
  std::vector<std::string>& wrappers = next->configuration.wrappers;
  if (!emulated.empty() &&
      std::ranges::none_of(wrappers, [](const auto& one) { return one.starts_with("glshare"); }))
    wrappers.emplace_back("glshare");
  runner::ProgramOutcome outcome;
  runner::run_programs(
      {.timeout_seconds = timeout_seconds}, [&] { return std::exchange(next, std::nullopt); },
      [&](size_t /*index*/, runner::ProgramOutcome ended) { outcome = std::move(ended); });
  return outcome;
}

std::vector<std::string> Bench::words() const {
  std::vector<std::string> words = {"-p", std::to_string(side.device.platform_number), "-g",
                                    std::to_string(side.device.device_number)};
  runner::add_driver_words(options, words);
  return words;
}

std::filesystem::path build_c(std::string_view source, const std::filesystem::path& folder) {
  base::write_file(folder / "file.c", source);
  if (const auto complaint = runner::compile_c(folder / "file.c", folder / "a.out"))
    throw Obstacle(*complaint);
  return folder / "a.out";
}

}  // namespace ocltst::findings
