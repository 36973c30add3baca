// Runs a program as if the runner were not there.
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>
#include <thread>

#include <ocltst/process/interruption.hpp>
#include <ocltst/protocol/posix.hpp>
#include <ocltst/runner/run/run.hpp>

#include "program_session.hpp"

namespace ocltst::runner {
namespace {

// Holds back signals for sigtimedwait. Those of job control act on the runner too, as the shell expects.
class HeldSignals {
 public:
  HeldSignals() {
    sigfillset(&held_);
    for (const int number : {SIGTSTP, SIGTTIN, SIGTTOU}) sigdelset(&held_, number);
    std::signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &held_, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { release(); }

  void release() const { sigprocmask(SIG_SETMASK, &before_, nullptr); }

  // Waits briefly for one. What the terminal sends has reached the program already.
  void pass_one_to(pid_t program) const {
    constexpr timespec patience{.tv_nsec = 20'000'000};
    siginfo_t taken{};
    if (sigtimedwait(&held_, &taken, &patience) < 0) return;
    const bool was_sent_by_another =
        taken.si_code <= 0 && taken.si_pid != getpid() && taken.si_pid != program;
    const bool is_hang_up_for_leader = taken.si_signo == SIGHUP && getsid(0) == getpid();
    if (was_sent_by_another || is_hang_up_for_leader) kill(program, taken.si_signo);
  }

 private:
  sigset_t held_{};
  sigset_t before_{};
};

pid_t start_in_foreground(const Program& program, const Environment& changes, const HeldSignals& signals) {
  const StringArray arguments(program.command);
  const StringArray environment(changes);
  const pid_t runner = getpid();
  const pid_t child = protocol::checked(fork(), "cannot start a process");
  if (child != 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // The one signal that cannot be passed on.
  signals.release();
  if (getppid() == runner) execvpe(arguments.get()[0], arguments.get(), environment.get());
  std::fprintf(stderr, "ocltst: cannot run %s: %s\n", arguments.get()[0], std::strerror(errno));
  _exit(exit_could_not_do_job);
}

// Those that are still running, less `known`.
std::set<pid_t> children_other_than(const std::set<pid_t>& known) {
  std::set<pid_t> children;
  if (siginfo_t any{}; waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return children;
  std::error_code unreadable;
  for (const auto& process : std::filesystem::directory_iterator("/proc", unreadable)) {
    std::string line;  // PID (NAME) STATE PARENT ...
    std::getline(std::ifstream(process.path() / "stat"), line);
    pid_t id = 0;
    pid_t parent = 0;
    char state = 0;
    std::istringstream(line) >> id;
    std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
    if (parent == getpid() && state != 'Z' && !known.contains(id)) children.insert(id);
  }
  return children;
}

// Gives those that the program left behind a moment to end, and returns the ones that have not.
std::set<pid_t> wait_for_orphans(const std::set<pid_t>& inherited) {
  constexpr double moment = 2;
  for (const double deadline = watch_time() + moment;;
       std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    auto orphans = children_other_than(inherited);
    if (orphans.empty() || watch_time() > deadline) return orphans;
  }
}

}  // namespace

ProgramOutcome run_in_foreground(const Program& program,
                                 const std::function<void(const WrapperNote&)>& on_note) {
  const HeldSignals signals;
  ProgramSession session;
  // A shell leaves the runner children of its own, such as for `2> >(tee log)`.
  const auto inherited = children_other_than({});
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t child = start_in_foreground(program, session.environment_of(program), signals);
  int status = 0;
  for (bool has_ended = false; !has_ended; watch_time()) {
    signals.pass_one_to(child);
    for (pid_t ended = 0; !has_ended && (ended = waitpid(-1, &status, WNOHANG)) > 0;)
      has_ended = ended == child;
    session.read_notes(on_note);
  }
  const auto orphans = status == 0 && session.is_judged() ? wait_for_orphans(inherited) : std::set<pid_t>();
  session.read_notes(on_note);
  ProgramOutcome outcome = session.finish(status, std::nullopt, child);
  if (!orphans.empty())
    outcome.unwatched = {fmt::format("process {} outlives the program", *orphans.begin())};
  return outcome;
}

}  // namespace ocltst::runner
