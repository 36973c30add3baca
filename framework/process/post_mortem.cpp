#include "post_mortem.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include <ocltst/host/recorder.hpp>

namespace ocltst::runner {
namespace {

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name == nullptr ? fmt::format("signal {}", number) : fmt::format("SIG{}", name);
}

}  // namespace

std::vector<results::ThreadCalls> recorded_threads(const void* recorder) {
  std::vector<results::ThreadCalls> threads;
  for (auto& [thread, in_flight, finished] : api::read_recorder(recorder)) {
    threads.push_back({thread, std::move(in_flight), std::move(finished)});
  }
  std::ranges::stable_partition(threads, [](const auto& thread) { return !thread.in_flight.empty(); });
  return threads;
}

std::string cause_of(int status) {
  if (WIFEXITED(status)) return fmt::format("exited with code {}", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGKILL) return "was killed with SIGKILL (out of memory?)";
  const bool was_asked =
      WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGHUP;
  return (was_asked ? "was ended by " : "crashed with ") + signal_name(WTERMSIG(status));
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

std::string calls_before(const std::vector<results::ThreadCalls>& threads) {
  if (threads.empty() || threads.front().finished.empty()) return "";
  return fmt::format("; calls before: {}", fmt::join(threads.front().finished, ", "));
}

PostMortem examine(int status, const std::optional<std::string>& reason, const protocol::Progress& progress,
                   const void* recorder) {
  results::Death death{.phase = std::string(name_of(progress.phase())), .step = progress.step()};
  if (!reason && WIFSIGNALED(status)) death.signal = signal_name(WTERMSIG(status));
  if (!reason && WIFEXITED(status)) death.exit_code = WEXITSTATUS(status);
  death.threads = recorded_threads(recorder);

  // At start-up the worker's own calls bypass the recorder, and the step names them.
  const bool in_own_call = progress.phase() == protocol::Phase::start_up && !death.step.empty();
  std::string message =
      fmt::format("{} {}, during {}", reason ? *reason : cause_of(status),
                  in_own_call ? "in " + death.step : calls_in_flight(death.threads), death.phase);
  if (!death.step.empty() && !in_own_call) message += fmt::format(" (step: {})", death.step);
  message += calls_before(death.threads);
  return {std::move(death), std::move(message), progress.explanation.get()};
}

}  // namespace ocltst::runner
