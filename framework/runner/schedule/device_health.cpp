#include "device_health.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <ocltst/base/text.hpp>
#include <ocltst/process/captured_process.hpp>

namespace ocltst::runner {

std::optional<std::string> find_device_problem(const Setting& setting,
                                               std::optional<double> timeout_seconds) try {
  protocol::Configure configuration = setting.configuration;
  configuration.under.clear();
  const protocol::CheckDevice request{setting.address()};
  Worker(configuration).ask<protocol::Ready>(request, driver_patience(timeout_seconds), "asked again");
  return std::nullopt;
} catch (const Refused& refusal) {
  return refusal.what();
} catch (const WorkerLost& lost) {
  return lost.what();
}

std::string run_recovery(const std::string& command, const results::Device& device) {
  constexpr double limit_seconds = 600;
  CapturedProcess process({"/bin/sh", "-c", command},
                          {{"OCLTST_DEVICE_NAME", device.name},
                           {"OCLTST_PLATFORM_NUMBER", std::to_string(device.platform_number)},
                           {"OCLTST_DEVICE_NUMBER", std::to_string(device.device_number)}},
                          limit_seconds);
  const int status = process.wait();
  const std::string end = process.timed_out() ? fmt::format("timed out after {} s", limit_seconds)
                          : WIFEXITED(status) ? fmt::format("exited with code {}", WEXITSTATUS(status))
                                              : fmt::format("was ended by signal {}", WTERMSIG(status));
  const std::string output = process.take_output();
  return fmt::format("--recover {}{}{}", end, output.empty() ? "" : ": ", base::trimmed(output));
}

Revival revive(const Setting& setting, const results::RunOptions& options, std::string story) {
  if (options.recover.empty()) return {std::move(story)};
  story += "; " + run_recovery(options.recover, setting.device);
  const bool answers = !find_device_problem(setting, options.timeout_seconds);
  return {story + (answers ? "; it answers again" : "; it still does not answer"), answers};
}

}  // namespace ocltst::runner
