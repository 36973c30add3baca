// Inside the SDK: all that it knows of one instance of a test. It outlives the instance.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "opencl.hpp"
#include "random.hpp"
#include "test.hpp"

namespace ocltst::detail {

// Ends a sub-test whose verdict is in. No std::exception, so that a test's own handlers let it by.
struct Stop {};

using Params = std::map<std::string, const char*, std::less<>>;

struct ListedAxis {
  const char* name;
  std::map<size_t, std::vector<std::string>> labels_by_block;
};

struct Fixture {
  // Completes the user events that the test left unset, and waits for the queues.
  void drain(Record& record);
  // The same after a failure, when they may never get idle. Returns whether they did.
  bool try_to_drain(Record& record);
  // Whether bytes still get to the device and back, through the context that later sub-tests share.
  bool shared_context_works(Record& record);

  std::recursive_mutex mutex;
  cl::Device device;
  bool own_context = false;
  cl::Context context;
  std::map<std::string, Build> builds;
  cl::CommandQueue default_queue;
  std::vector<cl::CommandQueue> queues;
  std::vector<cl::UserEvent> user_events;
};

struct Record {
  static Record& of(const Instance* instance) { return instance->record_; }
  // The one whose guard() the calling thread is in, or null.
  static Record* current();

  // Runs `body`. An exception that is about to leave it is reported before any unwinding.
  void guard(const std::function<void()>& body) noexcept;

  // Throws while the test is being listed, when there is no host.
  const ocltst_host& running() const;
  // Does nothing once the sub-test is over: a callback may come late.
  template <class Call>
  void tell_host(Call call) {
    running();
    const std::lock_guard lock(mutex);
    if (!over) call(host);
  }

  void explain(ocltst_explanation explanation);
  // Before a failure is reported: how bad it is, whatever the test has said.
  void tell_severity(Severity severity);
  // `code` is for a failure.
  void report(uint32_t verdict, std::string_view message, const char* code = nullptr);
  // Ends a sub-test whose set-up, not a check of its own, found something wrong.
  [[noreturn]] void fail_set_up(std::string_view why, Where where = Where::current());
  // Before a failure is reported: what the check had wanted.
  void tell_expectation(ocltst_expectation expectation);
  void tell_expected_codes(int32_t actual, View<int32_t> any_of, std::string_view what);
  void report_failure(std::string_view what, std::string_view why, Where where);
  // Reports, and then throws Stop where that is safe.
  bool fail_check(std::string_view what, std::string_view why, Where where);
  bool pass_check() {
    checked.store(true, std::memory_order_relaxed);
    return true;
  }
  // Attaches the log, and returns the failure's message.
  std::string describe_build(std::string_view function, cl_int error, std::string_view log);

  const ocltst_host* host = nullptr;
  const Params* params = nullptr;

  // Only while listing.
  const ocltst_listing* listing = nullptr;
  Params* params_seen = nullptr;
  std::vector<std::string> listed_params;
  std::vector<ListedAxis> listed_axes;

  size_t axis_count = 0;
  size_t block_count = 1;

  std::mutex mutex;
  bool over = false;
  std::atomic<bool> checked = false;
  std::atomic<bool> failed = false;
  std::atomic<bool> skipped = false;
  std::atomic<Severity> stated_severity = Severity::kDefault;
  std::atomic<Severity> found_severity = Severity::kDefault;
  std::optional<int32_t> wrong_code;  // What the driver returned, if that is why the sub-test failed.

  std::optional<Random> random;
  std::vector<std::shared_ptr<void>> held;
  std::optional<Fixture> fixture{std::in_place};
  std::unique_ptr<Instance> instance;
};

// Whether an exception thrown here reaches a guard() without passing through another library's frames.
bool can_unwind();

}  // namespace ocltst::detail
