// Finds a host that changes its memory while a command may still be reading it. The memory is digested when
// the command is enqueued, and again just before the program can first know that the command is complete.
#pragma once

#include <CL/cl_icd.h>

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include <ocltst/api/host_rows.hpp>

namespace ocltst::common {

// For any thread. No lock is held in a call to the driver.
class SentMemory {
 public:
  struct Sender {
    const api::Function* function;
    // These are only handed back.
    uint64_t call;
    std::string kernel;
    std::string remark;
  };
  // The first bytes that changed lie in [begin, end), counted from the pointer that was given.
  using Report = std::function<void(const Sender& sender, uint64_t begin, uint64_t end)>;
  // For memory that a command may write without naming it as the host's: SVM, or what a memory object was
  // lent.
  using MayDeviceWrite = std::function<bool(api::Word address, uint64_t size)>;

  SentMemory(Report report, MayDeviceWrite may_device_write)
      : report_(std::move(report)), may_device_write_(std::move(may_device_write)) {}

  // Whether `after` needs the call's event.
  static bool wants_event(const api::Call& call);

  // For every call. `event` may be null, and stays the caller's.
  void before(const api::Call& call);
  void after(const api::Call& call, cl_event event, const Sender& sender);
  // Before any callback of the program's runs.
  void before_callback(const api::Call& callback);

  // For memory that a command reads by way of an object.
  void watch(api::Word address, const api::HostRows& rows, cl_event event, const Sender& sender);
  // Checks what is watched there for the last time, since a command is about to change it.
  void stop(api::Word address = 0, uint64_t size = UINT64_MAX);

  // Forgets all. It releases nothing, since the driver may be gone.
  void abandon();

 private:
  struct Transfer {
    api::Word address;
    api::HostRows rows;
    std::shared_ptr<_cl_event> event;
    Sender sender;
    std::vector<size_t> digests;

    bool overlaps(api::Word start, uint64_t size) const;
  };
  using Transfers = std::list<std::shared_ptr<const Transfer>>;

  void expect(api::Word address, const api::HostRows& rows, cl_event event);
  void check(const Transfer& transfer) const;
  // Ends those that the predicate picks.
  void end(const std::function<bool(const Transfer&)>& is_picked);
  void end_complete(cl_event called_back = nullptr, cl_int its_status = 0);

  const Report report_;
  const MayDeviceWrite may_device_write_;
  std::atomic<bool> has_destructors_ = false;
  std::mutex mutex_;
  Transfers sent_;
  Transfers expected_;  // What commands have yet to write.
  Transfers abandoned_;
  // Covers those that there was no room for in `expected_`.
  api::Word unsure_begin_ = UINT64_MAX;
  api::Word unsure_end_ = 0;
};

}  // namespace ocltst::common
