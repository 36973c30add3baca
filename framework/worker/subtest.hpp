#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include <ocltst/abi/module.h>
#include <ocltst/host/dispatch_control.hpp>

#include "drivers.hpp"
#include "kept_objects.hpp"
#include "module.hpp"
#include "runner_link.hpp"

namespace ocltst::worker {

// What the sub-tests of a batch have in common.
struct BatchContext {
  RunnerLink& runner;
  api::DispatchControl& dispatch;
  const Module& module;
  KeptObjects* kept;  // Null where nothing may be kept.
  const protocol::RunBatch& batch;
  const FoundDevice& found;
  uint32_t threads;
  bool outlasts_tidy_failure;
};

// Runs one sub-test, and is the host that its module sees.
class Subtest {
 public:
  Subtest(const BatchContext& context, uint32_t number);

  // Any failure has been sent to the runner by the time this returns.
  protocol::Finished run();
  bool has_failed() const { return failed_; }

 private:
  ocltst_host make_host(uint32_t number);
  void run_instance();
  void run_instances_at_once();
  template <typename Call>
  void run_phase(protocol::Phase phase, Call call);

  void step(const char* name);
  void explain(const ocltst_explanation& given);
  void attach(std::string name, std::string_view bytes);
  void measure(const ocltst_measurement& measurement);
  void report(uint32_t verdict, std::string_view message);
  void fail(std::string_view message, std::string_view code = {});
  bool has_skipped();

  const BatchContext& context_;
  protocol::Place place_;
  std::string id_;
  std::string folder_;
  ocltst_host host_;

  std::atomic<bool> passed_ = false;
  std::atomic<bool> failed_ = false;
  std::atomic<bool> is_tidy_ = false;
  std::mutex mutex_;
  std::optional<std::string> skip_reason_;
};

}  // namespace ocltst::worker
