// The threads of a C program, and the marks by which one waits for another.
#pragma once

#include <ocltst/replay/script/threads.hpp>

namespace ocltst::replay {

// With one thread, every text is empty.
class CThreads {
 public:
  CThreads(const Script& script, Threading threading);

  // Where the lines of a step go. Null for the main thread, and for a callback.
  std::string* body_of(Index step);
  // The lines around those of a step.
  std::string before(Index step) const;
  std::string after(Index step) const;

  // The macros and the threads' functions, once their bodies are written.
  std::string definitions() const;
  // The first and the last lines of the main thread.
  std::string start() const;
  std::string join() const;

 private:
  ThreadPlan plan_;
  std::map<Index, size_t> threads_;  // By step, but for the main thread's.
  std::map<Index, size_t> marks_;    // By the step that sets each.
  std::vector<std::string> bodies_;
};

}  // namespace ocltst::replay
