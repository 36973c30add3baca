#include "c_threads.hpp"

#include <fmt/core.h>

namespace ocltst::replay {
namespace {

// Takes the numbers of threads and of marks. Threads that spin set off together, as a race needs.
constexpr std::string_view thread_macros = R"(
#include <pthread.h>
#include <sched.h>
static pthread_t threads[{}];
_Atomic int marks[{}];
#define START(n) if (pthread_create(&threads[n], NULL, thread##n, NULL)) fputs("cannot start a thread\n", stderr), exit(2)
#define MARK(n) marks[n] = 1
#define AFTER_MARK(n) while (!marks[n]) sched_yield()
)";

}  // namespace

CThreads::CThreads(const Script& script, Threading threading)
    : plan_(plan_threads(script, threading)), bodies_(plan_.threads.size()) {
  for (size_t thread = 1; thread < plan_.threads.size(); ++thread) {
    for (const Index step : plan_.threads[thread]) threads_[step] = thread;
  }
  for (const auto& [step, others] : plan_.waits) {
    for (const Index other : others) marks_[other];
  }
  for (size_t count = 0; auto& [step, mark] : marks_) mark = ++count;
}

std::string* CThreads::body_of(Index step) {
  const auto thread = threads_.find(step);
  return thread == threads_.end() ? nullptr : &bodies_[thread->second];
}

std::string CThreads::before(Index step) const {
  std::string lines;
  if (const auto waits = plan_.waits.find(step); waits != plan_.waits.end()) {
    for (const Index other : waits->second) lines += fmt::format("  AFTER_MARK({});\n", marks_.at(other));
  }
  return lines;
}

std::string CThreads::after(Index step) const {
  return marks_.contains(step) ? fmt::format("  MARK({});\n", marks_.at(step)) : "";
}

std::string CThreads::definitions() const {
  if (bodies_.size() == 1) return "";
  std::string text = fmt::format(thread_macros, bodies_.size(), marks_.size() + 1);
  for (size_t thread = 1; thread < bodies_.size(); ++thread)
    text += fmt::format("\nstatic void* thread{}(void* unused) {{\n{}  return NULL;\n}}\n", thread,
                        bodies_[thread]);
  return text;
}

std::string CThreads::start() const {
  std::string lines;
  for (size_t thread = 1; thread < bodies_.size(); ++thread) lines += fmt::format("  START({});\n", thread);
  return lines;
}

std::string CThreads::join() const {
  std::string lines;
  for (size_t thread = 1; thread < bodies_.size(); ++thread)
    lines += fmt::format("  pthread_join(threads[{}], NULL);\n", thread);
  return lines;
}

}  // namespace ocltst::replay
