// The handler takes the place of SIG_DFL, and of nothing else. Drivers install handlers of their own, look at
// the one before, and put SIG_DFL back to die; so sigaction and signal are interposed, and none of them can
// tell.
#include "crash_handler.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>

namespace ocltst::worker {
namespace {

protocol::Progress* crash_progress;
pid_t worker_process;
sigset_t watched_signals;

int real_sigaction(int number, const struct sigaction* action, struct sigaction* before) {
  static const auto real = reinterpret_cast<decltype(&sigaction)>(dlsym(RTLD_NEXT, "sigaction"));
  return real(number, action, before);
}

// No unwinder finds its way from an address with no code, so a call of one is shown from its caller.
void undo_bad_call([[maybe_unused]] const siginfo_t& fault, [[maybe_unused]] mcontext_t& machine) {
#ifdef __x86_64__
  constexpr greg_t first_page_end = 4096;
  greg_t* const registers = machine.gregs;
  if (fault.si_code <= 0 || registers[REG_RIP] < 0 || registers[REG_RIP] >= first_page_end) return;
  registers[REG_RIP] = *reinterpret_cast<const greg_t*>(registers[REG_RSP]) - 1;
  registers[REG_RSP] += sizeof(greg_t);
#endif
}

void stop_then_die(int number, siginfo_t* fault, void* context) {
  if (getpid() == worker_process) {
    static std::atomic_flag is_dying;
    while (is_dying.test_and_set()) pause();
    mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
    const mcontext_t at_fault = machine;
    undo_bad_call(*fault, machine);
    crash_progress->crashed_thread = gettid();
    raise(SIGSTOP);
    machine = at_fault;
  }
  // Blocked until this returns, so that a core file shows the fault.
  const struct sigaction by_default{};
  real_sigaction(number, &by_default, nullptr);
  raise(number);
}

struct sigaction stand_in() {
  struct sigaction action{};
  action.sa_sigaction = stop_then_die;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  return action;
}

struct sigaction drivers_abort_action;

// When a handler returns, as LLVM's does, abort() puts SIG_DFL back by a way that cannot be interposed.
void handle_abort_then_die(int number, siginfo_t* fault, void* context) {
  const struct sigaction drivers = drivers_abort_action;
  if ((drivers.sa_flags & SA_SIGINFO) != 0) {
    drivers.sa_sigaction(number, fault, context);
  } else {
    drivers.sa_handler(number);
  }
  stop_then_die(number, fault, context);
}

bool is_watched(int number) {
  return crash_progress != nullptr && sigismember(&watched_signals, number) == 1;
}

// A thread that has run out of stack cannot enter a handler without one.
void provide_signal_stack() {
  stack_t stack{};
  if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
  constexpr size_t size =
      size_t{8} << 20;  // As much as a driver's handler would have had on the thread's own.
  stack = {.ss_sp = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                         -1, 0),
           .ss_size = size};
  if (stack.ss_sp != MAP_FAILED) sigaltstack(&stack, nullptr);
}

}  // namespace

void stop_at_crashes(protocol::Progress& progress, pid_t runner) {
  // Under Yama only an ancestor may trace, and the runner's helper is a cousin.
  prctl(PR_SET_PTRACER, runner);
  provide_signal_stack();
  worker_process = getpid();
  crash_progress = &progress;
  progress.stack_reader = runner;
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS}) {
    struct sigaction action{};
    if (real_sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    sigaddset(&watched_signals, number);
    action = stand_in();
    real_sigaction(number, &action, nullptr);
  }
}

[[gnu::visibility("default")]] int interposed_sigaction(int number, const struct sigaction* action,
                                                        struct sigaction* before) asm("sigaction");
int interposed_sigaction(int number, const struct sigaction* action, struct sigaction* before) {
  struct sigaction ours = stand_in();
  const struct sigaction abort_action_before = drivers_abort_action;
  if (is_watched(number) && action != nullptr && action->sa_handler == SIG_DFL) {
    action = &ours;
  } else if (number == SIGABRT && is_watched(number) && action != nullptr && action->sa_handler != SIG_IGN) {
    ours = drivers_abort_action = *action;
    ours.sa_sigaction = handle_abort_then_die;
    ours.sa_flags |= SA_SIGINFO;
    action = &ours;
  }
  const int result = real_sigaction(number, action, before);
  if (result != 0 || before == nullptr) return result;
  if (before->sa_sigaction == stop_then_die) *before = {};
  if (before->sa_sigaction == handle_abort_then_die) *before = abort_action_before;
  return result;
}

[[gnu::visibility("default")]] sighandler_t interposed_signal(int number, sighandler_t handler) asm("signal");
sighandler_t interposed_signal(int number, sighandler_t handler) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  struct sigaction before{};
  return interposed_sigaction(number, &action, &before) == 0 ? before.sa_handler : SIG_ERR;
}

}  // namespace ocltst::worker
