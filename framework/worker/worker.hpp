#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include <ocltst/host/dispatch_control.hpp>

#include "drivers.hpp"
#include "kept_objects.hpp"
#include "module.hpp"
#include "runner_link.hpp"

namespace ocltst::worker {

// Answers the runner's requests.
class Worker {
 public:
  Worker(RunnerLink& runner, int recorder_fd);

  // Returns when the runner has no more work. After a failure it ends the process instead, since tidying up
  // in a state that went wrong would only add crashes and hangs of its own.
  void serve();

 private:
  void handle(const protocol::Configure& request);
  void handle(const protocol::LoadWrappers& request);
  void handle(const protocol::ListTests& request);
  void handle(const protocol::ListPlatforms& request);
  void handle(const protocol::ListDevices& request);
  void handle(const protocol::TryDriver& request);
  void handle(const protocol::CheckDevice& request);
  void handle(const protocol::Prepare& request);
  void handle(const protocol::RunBatch& batch);
  void handle(const protocol::OutputTaken& /*request*/) {}
  void handle(const protocol::Exit& /*request*/) {}

  // Loads the real loader and the wrappers on first use, so that listing needs neither.
  api::DispatchControl& started_dispatch();
  Drivers drivers();
  void pass_on(const api::Note& note);
  const Module& open_module(const protocol::ModuleFile& file);
  void close_module();

  RunnerLink& runner_;
  int recorder_fd_;
  api::DispatchControl& dispatch_;
  bool dispatch_started_ = false;
  bool has_seen_failure_ = false;
  std::atomic<bool> wrapper_found_fault_ = false;
  protocol::Configure configuration_;
  protocol::ProgramHost program_host_;
  std::unique_ptr<Module> module_;
  KeptObjects kept_;
  std::optional<FoundDevice> device_;
};

}  // namespace ocltst::worker
