#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include <ocltst/api/recorder.hpp>
#include <ocltst/runner/post_mortem.hpp>

namespace ocltst::runner {
namespace {

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name == nullptr ? fmt::format("signal {}", number) : fmt::format("SIG{}", name);
}

std::string cause_of(const results::Death& death) {
  if (death.exit_code) return fmt::format("exited with code {}", *death.exit_code);
  if (death.signal == "SIGKILL") return "was killed with SIGKILL (out of memory?)";
  return "crashed with " + death.signal;
}

std::string calls_in_flight(const std::vector<results::ThreadCalls>& threads) {
  constexpr size_t most_named = 4;
  std::vector<std::string> calls;
  for (const auto& thread : threads) {
    if (thread.in_flight.empty() || calls.size() == most_named) continue;
    calls.push_back(
        fmt::format("{}", fmt::join(thread.in_flight.rbegin(), thread.in_flight.rend(), " inside ")));
  }
  return calls.empty() ? "outside any CL call"
                       : fmt::format("in {}", fmt::join(calls, " and, on another thread, "));
}

}  // namespace

PostMortem examine(int status, const std::optional<std::string>& reason, const protocol::Progress& progress,
                   const void* recorder) {
  results::Death death{.phase = std::string(name_of(progress.phase())), .step = progress.step()};
  if (!reason && WIFSIGNALED(status)) death.signal = signal_name(WTERMSIG(status));
  if (!reason && WIFEXITED(status)) death.exit_code = WEXITSTATUS(status);
  for (auto& [thread, in_flight, finished] : api::read_recorder(recorder)) {
    death.threads.push_back({thread, std::move(in_flight), std::move(finished)});
  }
  std::ranges::stable_partition(death.threads, [](const auto& thread) { return !thread.in_flight.empty(); });

  // At start-up the worker's own calls bypass the recorder, and the step names them.
  const bool in_own_call = progress.phase() == protocol::Phase::start_up && !death.step.empty();
  std::string message =
      fmt::format("{} {}, during {}", reason ? *reason : cause_of(death),
                  in_own_call ? "in " + death.step : calls_in_flight(death.threads), death.phase);
  if (!death.step.empty() && !in_own_call) message += fmt::format(" (step: {})", death.step);
  if (!death.threads.empty() && !death.threads.front().finished.empty()) {
    message += fmt::format("; calls before: {}", fmt::join(death.threads.front().finished, ", "));
  }
  return {std::move(death), std::move(message)};
}

}  // namespace ocltst::runner
