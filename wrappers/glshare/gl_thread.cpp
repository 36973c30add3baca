#include "gl_thread.hpp"

#include <GL/gl.h>

#include <condition_variable>
#include <future>
#include <mutex>
#include <queue>

namespace ocltst::glshare {

// Apart from GlThread, because a task may hold the last reference to that.
struct GlThread::Inbox {
  std::function<void()> take() {
    std::unique_lock lock(mutex);
    arrived.wait(lock, [this] { return !tasks.empty(); });
    auto task = std::move(tasks.front());
    tasks.pop();
    return task;
  }

  void serve() {
    while (const auto task = take()) task();
    membership.reset();
  }

  std::mutex mutex;
  std::condition_variable arrived;
  std::queue<std::function<void()>> tasks;  // An empty one ends the thread.
  std::unique_ptr<Membership> membership;
};

GlThread::GlThread(const ShareGroup& group)
    : inbox_(std::make_shared<Inbox>()), thread_(&Inbox::serve, inbox_) {
  try {
    run([&] {
      inbox_->membership = group.egl_display != nullptr ? join_over_egl(group) : join_over_glx(group);
      glPixelStorei(GL_PACK_ALIGNMENT, 1);
      glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    });
  } catch (...) {
    stop();
    throw;
  }
}

GlThread::~GlThread() { stop(); }

void GlThread::stop() {
  post(nullptr);
  if (is_calling_thread()) {
    thread_.detach();
  } else {
    thread_.join();
  }
}

void GlThread::post(std::function<void()> task) {
  // Once the task is in, it may destroy this object.
  const auto inbox = inbox_;
  const std::lock_guard lock(inbox->mutex);
  inbox->tasks.push(std::move(task));
  inbox->arrived.notify_one();
}

// GL has no query for it, but only the contexts of its share group know a sync object.
bool GlThread::shares_with(GlThread& other) {
  if (&other == this) return true;
  GLsync probe = nullptr;
  run([&] {
    probe = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFinish();
  });
  bool is_known = false;
  other.run([&] { is_known = glIsSync(probe); });
  run([&] { glDeleteSync(probe); });
  return is_known;
}

void GlThread::run(const std::function<void()>& task) {
  // A driver may run the program's callbacks on this thread, when it completes an event.
  if (is_calling_thread()) return task();
  const auto job = std::make_shared<std::packaged_task<void()>>(task);
  auto done = job->get_future();
  post([job] { (*job)(); });
  done.get();
}

}  // namespace ocltst::glshare
