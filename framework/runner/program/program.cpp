#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <list>

#include <ocltst/base/text.hpp>
#include <ocltst/process/captured_process.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/runner/devices/devices.hpp>

#include "program_session.hpp"

namespace ocltst::runner {
namespace {

void require_executable(const std::string& name) {
  const auto can_run = [](const std::filesystem::path& file) {
    if (access(file.c_str(), X_OK) != 0) return false;
    errno = EISDIR;
    return !is_directory(file);
  };
  if (name.find('/') != std::string::npos) {
    if (!can_run(name)) protocol::checked(-1, "cannot run " + name);
    return;
  }
  const auto folders = base::pieces(base::variable_or("PATH", "/bin:/usr/bin"), ":");
  if (std::ranges::any_of(folders,
                          [&](const std::filesystem::path& folder) { return can_run(folder / name); }))
    return;
  throw std::runtime_error(fmt::format("cannot run '{}': it is not in PATH{}", name,
                                       can_run(name) ? "; did you mean ./" + name + "?" : ""));
}

struct RunningProgram {
  RunningProgram(size_t number, const Program& program, double timeout_seconds)
      : index(number), process(program.command, session.environment_of(program), timeout_seconds) {}

  size_t index;
  ProgramSession session;
  CapturedProcess process;
};

}  // namespace

void check_program(const Program& program) {
  require_executable(program.command.at(0));
  protocol::Configure configuration = program.configuration;
  configuration.under.clear();
  for (const auto& wrapper : configuration.wrappers) {
    if (wrapper.find('\n') != std::string::npos) throw std::runtime_error("--wrap cannot hold a line break");
  }
  if (configuration.driver.empty()) {
    Worker(configuration)
        .ask<protocol::Ready>(protocol::LoadWrappers{}, default_timeout_seconds, "cannot load the wrappers");
  } else {
    DeviceSurvey(configuration, std::nullopt).platforms();
  }
}

void run_programs(const ProgramRules& rules, const std::function<std::optional<Program>()>& next,
                  const std::function<void(size_t index, ProgramOutcome outcome)>& finished) {
  std::list<RunningProgram> running;
  for (size_t started = 0;;) {
    while (running.size() < rules.side_by_side) {
      const auto program = next();
      if (!program) break;
      running.emplace_back(started++, *program, rules.timeout_seconds);
    }
    if (running.empty()) return;
    std::vector<pollfd> descriptors;
    for (const auto& one : running) one.process.add_descriptors(descriptors);
    wait_for_any(descriptors);
    running.remove_if([&](RunningProgram& one) {
      const auto status = one.process.attend();
      if (!status) return false;
      auto outcome = one.session.finish(
          *status, one.process.timed_out() ? std::optional(rules.timeout_seconds) : std::nullopt, 0);
      outcome.output = one.process.take_output();
      finished(one.index, std::move(outcome));
      return true;
    });
  }
}

}  // namespace ocltst::runner
