#include "crash_site.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <gnu/libc-version.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <utility>

namespace ocltst::replay {
namespace {

Report* crash_report;
std::array<struct sigaction, NSIG> earlier_actions;
std::atomic_flag has_crashed;
thread_local const Step* step_of_thread;

void note_place(Index step, uint64_t call, std::string_view function) {
  crash_report->step = step;
  crash_report->call = call;
  crash_report->function[function.copy(crash_report->function, sizeof crash_report->function - 1)] = '\0';
}

Dl_info library_at(const void* address) {
  Dl_info library{};
  dladdr(address, &library);
  return library;
}

// The frames of one library only: those further out depend on the wrappers.
void note_frames(Report& report) {
  std::array<void*, 32> stack{};
  const int depth = backtrace(stack.data(), stack.size());
  const void* const libc = library_at(gnu_get_libc_version()).dli_fbase;
  const auto is_in_libc = [&](int frame) { return library_at(stack[frame]).dli_fbase == libc; };
  // This handler, then the way into it, with abort or memcpy.
  int frame = 0;
  while (frame < depth && !is_in_libc(frame)) ++frame;
  while (frame < depth && is_in_libc(frame)) ++frame;
  const Dl_info library = library_at(frame < depth ? stack[frame] : nullptr);
  if (!library.dli_fname) return;
  const std::string_view path = library.dli_fname;
  path.substr(path.rfind('/') + 1).copy(report.library, sizeof report.library - 1);
  for (uint64_t& offset : report.frames) {
    if (frame == depth || library_at(stack[frame]).dli_fbase != library.dli_fbase) break;
    offset = static_cast<char*>(stack[frame++]) - static_cast<char*>(library.dli_fbase);
  }
}

void on_crash(int number) {
  if (!has_crashed.test_and_set()) {
    note_frames(*crash_report);
    if (const Step* step = step_of_thread) note_place(step->origin, step->number, step->function->name);
  }
  sigaction(number, &earlier_actions[number], nullptr);
  std::raise(number);
}

}  // namespace

void note_step_of_thread(const Step& step) {
  step_of_thread = &step;
  if (!has_crashed.test()) note_place(step.origin, step.number, step.function->name);
}

void note_end_of_steps() {
  step_of_thread = nullptr;
  note_place(none, crash_report->call, "exit");
}

void keep_noting_aborts() {
  struct sigaction action{};
  action.sa_handler = on_crash;
  struct sigaction other{};
  sigaction(SIGABRT, &action, &other);
  if (other.sa_handler != on_crash) earlier_actions[SIGABRT] = other;
}

void note_crash_site_in(Report& report) {
  if (std::exchange(crash_report, &report)) return;
  void* unused = nullptr;
  backtrace(&unused, 1);  // The first call loads a library, which a handler must not.
  struct sigaction action{};
  action.sa_handler = on_crash;
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT})
    sigaction(number, &action, &earlier_actions[number]);
}

}  // namespace ocltst::replay
