// Destructor callbacks, in "Retaining and Releasing Memory Objects".
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "memory_test.hpp"

namespace ocltst::memory {
namespace {

struct Deletions {
  std::mutex mutex;
  std::condition_variable changed;
  std::string order;
  bool right_handles = true;
};

struct DeletionWatch {
  Deletions* deletions;
  cl_mem watched;
  char name;
  std::span<uint8_t> to_reuse;
};

void CL_CALLBACK note_deletion(cl_mem object, void* data) {
  const auto& watch = *static_cast<DeletionWatch*>(data);
  Deletions& deletions = *watch.deletions;
  const std::lock_guard lock(deletions.mutex);
  deletions.order += watch.name;
  deletions.right_handles &= object == watch.watched;
  std::ranges::fill(watch.to_reuse, kPoison);
  deletions.changed.notify_all();
}

class DestructorTest : public MemoryTest {
 public:
  void open() override {
    require_version(1, 1);
    deletions_ = hold(std::make_unique<Deletions>()).get();
  }

 protected:
  // The caller's reference becomes the only one, and ends before the watches do.
  static cl::Buffer take(Tracked& target) { return std::move(target.buffer); }

  // The callback notes `name`, and overwrites `to_reuse` as a program that frees it would.
  void watch(const cl::Buffer& buffer, char name, std::span<uint8_t> to_reuse = {}) {
    auto& data = hold(DeletionWatch{deletions_, buffer(), name, to_reuse});
    OCLTST_CHECK(clSetMemObjectDestructorCallback(buffer(), note_deletion, &data));
  }

  // A driver may delete on a thread of its own, so this waits for as many callbacks as `order` names.
  void expect_deletions(std::string_view order, std::string_view what, Where where = Where::current()) {
    std::unique_lock lock(deletions_->mutex);
    deletions_->changed.wait_for(lock, std::chrono::seconds(3),
                                 [&] { return deletions_->order.size() >= order.size(); });
    expect_equal(deletions_->order, order, what, where);
    expect(deletions_->right_handles, "each callback is given its own buffer", where);
  }

 private:
  Deletions* deletions_ = nullptr;
};

class DestructorOrder : public DestructorTest {
  Axis<Backing> backing{this, "backing", all_backings()};

  void run() override {
    cl::Buffer buffer = take(tracked(100, *backing));
    for (const char name : {'a', 'b', 'c'}) watch(buffer, name);
    cl::Buffer second_reference = buffer;

    buffer = cl::Buffer();
    expect_deletions("", "the callbacks while a reference is left");
    second_reference = cl::Buffer();
    expect_deletions("cba", "the callbacks after the last release");
  }
};
OCLTST_TEST(DestructorOrder, .rule =
                                 "OpenCL API, section 5.5.1: a buffer's destructor callbacks are called "
                                 "after its last release, once each, the last registered first.");

class DestructorOfParent : public DestructorTest {
  void run() override {
    Tracked& whole = tracked(2 * alignment(), kUseHost);
    cl::Buffer part = take(sub_buffer(whole, alignment(), 10));
    cl::Buffer parent = take(whole);
    watch(parent, 'p');
    watch(part, 's');

    parent = cl::Buffer();
    expect_deletions("", "the callbacks while the sub-buffer is left");
    part = cl::Buffer();
    expect_deletions("sp", "the callbacks of the sub-buffer (s) and the parent (p)");
  }
};
OCLTST_TEST(DestructorOfParent, .rule =
                                    "OpenCL API, section 5.5.1: a buffer is not deleted, and its destructor "
                                    "callback not called, until all its sub-buffers are deleted.");

// The callback tells a program that it may free the host's memory, so no command may still need that.
class DestructorAfterCommands : public DestructorTest {
  Axis<Route> route{this, "route", {{"copy", Route::kCopy}, {"kernel", Route::kKernel}}};

  void run() override {
    constexpr size_t kBallast = 8 << 20;
    Tracked& source = tracked(4099, kUseHost);
    cl::Buffer buffer = take(source);
    watch(buffer, 'a', {source.host_pointer, source.size()});
    const auto target = poisoned_buffer(source.size());
    const auto ballast = poisoned_buffer(2 * kBallast);
    if (*route == Route::kKernel) program("bytes.cl");

    // These delay the command. A user event cannot: a release while it is unset is undefined.
    for (int i = 0; i < 4; ++i) queue().enqueueCopyBuffer(ballast, ballast, 0, kBallast, kBallast);
    copy_all(buffer, target, source.size(), *route);
    buffer = cl::Buffer();

    expect_equal(read(target), source.expected);
    queue().finish();
    expect_deletions("a", "the callbacks after the command");
  }
};
OCLTST_TEST(DestructorAfterCommands,
            .rule =
                "OpenCL API, section 5.5.1: a released buffer is deleted, and its destructor callback "
                "called, only after the commands that use it have finished.");

}  // namespace
}  // namespace ocltst::memory
