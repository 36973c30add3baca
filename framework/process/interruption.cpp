#include "interruption.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <utility>

namespace ocltst::runner {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<int> keyboard_borrowers = 0;

void catch_signal(int number, int flags) {
  struct sigaction action{};
  action.sa_sigaction = [](int caught, siginfo_t* origin, void* /*context*/) {
    if (caught == SIGINT && origin->si_code == SI_KERNEL && keyboard_borrowers > 0) {
      catch_signal(SIGINT, static_cast<int>(SA_RESETHAND));
    } else if (caught_signal == 0) {
      caught_signal = caught;
    }
  };
  action.sa_flags = flags | SA_SIGINFO;
  sigaction(number, &action, nullptr);
}

}  // namespace

void catch_interruptions() {
  caught_signal = 0;
  constexpr auto once = static_cast<int>(SA_RESETHAND);
  catch_signal(SIGINT, once);
  catch_signal(SIGTERM, 0);  // timeout(1) sends it twice: to its child, and to its process group.
  catch_signal(SIGPIPE, 0);
  const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!under_nohup) catch_signal(SIGHUP, once);
}

LentKeyboard::LentKeyboard() { ++keyboard_borrowers; }
LentKeyboard::~LentKeyboard() { --keyboard_borrowers; }

void wait_for_any(std::span<pollfd> descriptors) {
  constexpr int longest_wait_ms = 50;
  if (caught_signal == 0) poll(descriptors.data(), descriptors.size(), longest_wait_ms);
  if (caught_signal != 0) throw Interrupted(caught_signal);
}

void pause_for(double seconds) {
  for (const double end = watch_time() + seconds; watch_time() < end;) wait_for_any({});
}

double watch_time() {
  using Clock = std::chrono::steady_clock;
  constexpr double longest_gap = 0.5;
  thread_local Clock::time_point last_look = Clock::now();
  thread_local double watched = 0;
  const auto now = Clock::now();
  watched +=
      std::min(std::chrono::duration<double>(now - std::exchange(last_look, now)).count(), longest_gap);
  return watched;
}

}  // namespace ocltst::runner
