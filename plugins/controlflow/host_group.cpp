#include "host_group.hpp"

#include <fmt/core.h>
#include <ucontext.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

namespace controlflow {
namespace {

constexpr size_t kStackBytes = 32768;
constexpr int kReturned = -1;

struct Fiber {
  WorkItem item;
  const std::function<void()>* body = nullptr;
  ucontext_t context{};
  int line = 0;  // Of the barrier that it waits at, or kReturned.
};

thread_local Fiber* running_fiber = nullptr;

void run_fiber() {
  (*running_fiber->body)();
  running_fiber->line = kReturned;
}

// Apart from its caller's loop, since to a compiler getcontext may return twice.
[[gnu::noinline]] void prepare(ucontext_t& context, char* stack, ucontext_t& scheduler) {
  getcontext(&context);
  context.uc_stack = {.ss_sp = stack, .ss_size = kStackBytes};
  context.uc_link = &scheduler;
  makecontext(&context, run_fiber, 0);
}

[[gnu::noinline]] void resume(Fiber& fiber) {
  running_fiber = &fiber;
  swapcontext(fiber.context.uc_link, &fiber.context);
}

}  // namespace

void run_group(const Grid& grid, size_t group, const std::function<void()>& body) {
  const auto [width, height, depth] = grid.local;
  const auto stacks = std::make_unique_for_overwrite<char[]>(grid.items() * kStackBytes);
  std::vector<Fiber> fibers(grid.items());
  ucontext_t scheduler{};
  for (size_t i = 0; i < fibers.size(); ++i) {
    fibers[i].item = {grid, group, {i % width, i / width % height, i / width / height}};
    fibers[i].body = &body;
    prepare(fibers[i].context, &stacks[i * kStackBytes], scheduler);
  }

  while (fibers[0].line != kReturned) {
    for (Fiber& fiber : fibers) {
      resume(fiber);
      if (fiber.line == fibers[0].line) continue;
      throw std::logic_error(fmt::format("the kernel is not valid: only some work-items reach line {}",
                                         std::max(fiber.line, fibers[0].line)));
    }
  }
}

const WorkItem& this_item() { return running_fiber->item; }

void wait_at_barrier(int line) {
  running_fiber->line = line;
  swapcontext(&running_fiber->context, running_fiber->context.uc_link);
}

}  // namespace controlflow
