#include "worker.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <functional>

#include <ocltst/abi/keys.h>
#include <ocltst/protocol/capped_text.hpp>

#include "subtest.hpp"
#include "test_info.hpp"

namespace ocltst::worker {
namespace {

// Dispatch has the loader's SONAME. Opened before any module, it is what their cl* calls bind to.
api::DispatchControl& load_dispatch() {
  const auto path = beside_worker("dispatch/libOpenCL.so.1");
  return load_library(path).get<api::GetDispatchControl>(api::dispatch_control_symbol)();
}

}  // namespace

Worker::Worker(RunnerLink& runner, int recorder_fd)
    : runner_(runner),
      recorder_fd_(recorder_fd),
      dispatch_(load_dispatch()),
      program_host_{.private_folder = beside_worker(""),
                    .configuration = &configuration_,
                    .progress = &runner.progress(),
                    .progress_fd = runner.progress_fd(),
                    .recorder_fd = recorder_fd,
                    .pass_on = std::bind_front(&Worker::pass_on, this)} {}

void Worker::serve() {
  while (const auto request = runner_.receive()) {
    if (std::holds_alternative<protocol::Exit>(*request)) break;
    try {
      std::visit([this](const auto& body) { handle(body); }, *request);
    } catch (const std::exception& error) {
      runner_.send(protocol::Refusal{error.what(), dynamic_cast<const NoSuchDevice*>(&error) != nullptr});
      _exit(0);
    }
    runner_.progress().enter(protocol::Phase::idle);
  }
  if (configuration_.outlasts_failure || has_seen_failure_) _exit(0);
  runner_.progress().enter(protocol::Phase::shut_down);
  close_module();
  runner_.progress().set_step("releasing the shared context");
  kept_.release_context();
  runner_.progress().set_step("");
}

void Worker::handle(const protocol::Configure& request) {
  // A module reads its params when it opens. What it has kept, such as a context, stays.
  module_.reset();
  configuration_ = request;
}

void Worker::handle(const protocol::LoadWrappers& /*request*/) {
  started_dispatch();
  runner_.send(protocol::Ready{});
}

void Worker::handle(const protocol::ListTests& request) {
  const protocol::Listing& listing = open_module(request.module).listing();
  require_usable_ids(listing.tests);
  runner_.send(listing);
}

void Worker::handle(const protocol::ListPlatforms& /*request*/) {
  auto platforms = drivers().describe_platforms();
  runner_.send(
      protocol::Platforms{dispatch_.loader_path(), std::move(platforms), drivers().are_of_ocl_icd()});
}

void Worker::handle(const protocol::ListDevices& request) {
  runner_.send(drivers().describe_devices(request.platform));
}

void Worker::handle(const protocol::TryDriver& request) {
  runner_.progress().enter(protocol::Phase::load);
  runner_.send(protocol::DriverReport{find_driver_problem(request.library)});
}

void Worker::handle(const protocol::CheckDevice& request) {
  // The sub-tests that follow take this context over.
  static const auto release = started_dispatch().own_calls().clReleaseContext;
  kept_.keep(OCLTST_KEY_CONTEXT, drivers().checked_context(drivers().find(request.device)),
             [](void* context) { release(static_cast<cl_context>(context)); });
  runner_.send(protocol::Ready{});
}

void Worker::handle(const protocol::Prepare& request) {
  if (device_) return;
  // Before the drivers, since PoCL 7 puts its address queries in the global scope for a library to bind to.
  started_dispatch();
  load_library(request.module.library);
  device_ = drivers().find(request.device);
}

void Worker::handle(const protocol::RunBatch& batch) {
  handle(protocol::Prepare{batch.module, batch.device});
  program_host_.batch = &batch;
  const Module& module = open_module(batch.module);
  const auto& tests = module.listing().tests;
  if (batch.test >= tests.size() || tests[batch.test].name != batch.test_name ||
      std::ranges::max(batch.numbers) >= tests[batch.test].subtest_count()) {
    throw std::runtime_error(fmt::format("{} no longer lists the same tests", batch.module.library));
  }
  const BatchContext context{runner_,
                             dispatch_,
                             module,
                             dispatch_.is_watched() ? nullptr : &kept_,
                             batch,
                             *device_,
                             tests[batch.test].alone ? 1 : configuration_.threads,
                             !dispatch_.is_watched() && !configuration_.outlasts_failure &&
                                 configuration_.under.empty() && configuration_.threads == 1};
  runner_.send(protocol::Ready{});
  for (const uint32_t number : batch.numbers) {
    Subtest subtest(context, number);
    protocol::Finished finished = subtest.run();
    finished.is_tidy &= !wrapper_found_fault_;
    const bool failed = subtest.has_failed() || wrapper_found_fault_;
    if (!failed) kept_.release_them_if_many();
    runner_.progress().enter(protocol::Phase::idle);
    runner_.finish(finished);
    if (failed && !finished.is_tidy && !configuration_.outlasts_failure) _exit(0);
    has_seen_failure_ |= failed;
  }
}

api::DispatchControl& Worker::started_dispatch() {
  if (!std::exchange(dispatch_started_, true)) {
    runner_.progress().enter(protocol::Phase::start_up);
    dispatch_.start(configuration_.wrappers, recorder_fd_, std::bind_front(&Worker::pass_on, this));
  }
  return dispatch_;
}

Drivers Worker::drivers() { return {started_dispatch().own_calls(), runner_.progress()}; }

void Worker::pass_on(const api::Note& note) {
  using Kind = protocol::Remark::Kind;
  // In the order of api::NoteKind.
  constexpr std::array kinds = {Kind::failure, Kind::warning, Kind::note, Kind::emulated, Kind::attachment};
  if (note.kind == api::NoteKind::finding) wrapper_found_fault_ = true;
  runner_.send(protocol::Remark{kinds[static_cast<size_t>(note.kind)], protocol::capped(note.text),
                                note.wrapper, protocol::capped(note.code), protocol::capped(note.data),
                                note.source});
}

const Module& Worker::open_module(const protocol::ModuleFile& file) {
  if (module_ && module_->file() == file) return *module_;
  close_module();
  module_ = std::make_unique<Module>(file, program_host_);
  return *module_;
}

void Worker::close_module() {
  if (!module_) return;
  runner_.progress().enter(protocol::Phase::shut_down);
  runner_.progress().set_step("closing the module " + module_->file().name);
  kept_.release_all_but_context();
  module_.reset();
  runner_.progress().set_step("");
}

}  // namespace ocltst::worker
