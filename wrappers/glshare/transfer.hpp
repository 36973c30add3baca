// Acquire and release, as commands that keep their place in a queue. Enqueuing them does not block.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gl_object.hpp"
#include "gl_thread.hpp"

namespace ocltst::glshare {

struct SharedObject {
  cl_context context = nullptr;
  cl_mem mirror = nullptr;
  std::shared_ptr<const GlObject> gl;
  std::shared_ptr<GlThread> thread;
  // As of the commands enqueued so far.
  std::shared_ptr<std::atomic<bool>> is_acquired = std::make_shared<std::atomic<bool>>(false);
};

struct Transfer {
  cl_context context;
  cl_command_queue queue;
  std::vector<SharedObject> objects;  // All of `context`.
  std::span<const cl_event> wait_list;
};

// Each returns the event of its last command, which the caller owns, or throws Refusal.
cl_event enqueue_acquire(const cl_icd_dispatch& driver, const Transfer& transfer);
cl_event enqueue_release(const cl_icd_dispatch& driver, const Transfer& transfer);

// Calls `action` once, with the event's status, when the event reaches `status` or fails.
cl_int on_event(const cl_icd_dispatch& driver, cl_event event, cl_int status,
                std::function<void(cl_int)> action);

}  // namespace ocltst::glshare
