#include "control.hpp"

#include <unistd.h>

#include <mutex>
#include <stdexcept>

#include <ocltst/api/layer.hpp>
#include <ocltst/api/table.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/host/session.hpp>

#include "build_options.hpp"
#include "chain.hpp"
#include "flight_recorder.hpp"
#include "loader.hpp"
#include "session.hpp"
#include "single_driver.hpp"

namespace ocltst::dispatch {

api::DispatchTable chain_entry;

namespace {

// Recursive, since a layer may call the exports while it starts. It then gets the chain beneath itself.
std::recursive_mutex start_mutex;
pid_t starting_process;
pid_t standalone_process;
pid_t calling_process;  // That one, or a forked child of it that has made a call.

class Control final : public api::DispatchControl {
 public:
  void start(const std::vector<std::string>& wrappers, int recorder_fd, api::NoteSink notes) override {
    const std::lock_guard lock(start_mutex);
    if (chain_) throw std::runtime_error("an OpenCL call was made before the wrappers were set up");
    if (std::getenv(api::vendor_rows_variable)) api::functions();  // A bad row is reported now.
    const char* driver = std::getenv("OCLTST_DRIVER");
    const Loader loader = driver ? open_single_driver(driver) : open_loader();
    open_recorder(recorder_fd);
    loader_path_ = loader.path;
    chain_.emplace(loader.table, std::move(notes));
    chain_entry = chain_->entry();
    if (const char* layers = std::getenv("OPENCL_LAYERS"); layers && driver) {
      for (const auto layer : base::pieces(layers, ":")) chain_->prepend_as_loader(std::string(layer));
      chain_entry = chain_->entry();
    }
    std::for_each(wrappers.rbegin(), wrappers.rend(), [&](const std::string& wrapper) {
      chain_->prepend(wrapper);
      chain_entry = chain_->entry();
    });
    add_build_options(chain_entry);
    starting_process = getpid();
  }

  const cl_icd_dispatch& own_calls() override { return chain().own_calls(); }
  bool is_watched() override { return chain().is_watched() || std::getenv("OPENCL_LAYERS"); }
  void step(const char* name) override { chain().step(name); }
  void failure(const ocltst_expectation* expectation) override { chain().failure(expectation); }
  void gl_call(const ocltst_gl_call* call) override { chain().gl_call(call); }
  void end_subtest() override { chain().end_subtest(); }
  bool has_seen_work() override { return work_was_enqueued; }
  uint64_t object_calls() override { return thread_object_calls; }

  std::string loader_path() override {
    chain();
    return loader_path_;
  }

  void begin_subtest(const char* id, const char* folder) override {
    empty_recorder();
    work_was_enqueued = false;
    chain().begin_subtest(id, folder);
  }

  const Chain& chain() {
    const std::lock_guard lock(start_mutex);
    if (!chain_) start_from_environment();
    return *chain_;
  }

  void follow_fork() {
    const std::lock_guard lock(start_mutex);
    if (standalone_process == 0 || calling_process == getpid()) return;
    announce_process();
    chain_->begin_child(api::standalone::id(), api::standalone::folder());
  }

 private:
  void announce_process() {
    calling_process = getpid();
    if (chain_->judges()) tell_session(api::session::judging);
    if (chain_->judges_at_end()) tell_session(api::session::end_due);
  }

  void start_from_environment() {
    const auto wrappers = base::pieces(base::variable_or("OCLTST_WRAP", ""), "\n");
    const int recorder_fd = join_session();
    try {
      start({wrappers.begin(), wrappers.end()}, recorder_fd, send_note);
    } catch (const std::runtime_error& error) {
      api::standalone::refuse(error.what());
    }
    if (recorder_fd >= 0) close(recorder_fd);
    standalone_process = getpid();
    announce_process();
    const char* id = std::getenv(api::session::id_variable);
    chain_->begin_subtest(id ? id : api::standalone::id(), api::standalone::folder());
  }

  std::string loader_path_;
  std::optional<Chain> chain_;
};

Control& control() {
  static auto* const instance = new Control;  // Never destroyed: programs call CL while they exit.
  return *instance;
}

void end_standalone_run() {
  const Chain& chain = control().chain();
  standalone_process == getpid() ? chain.end_subtest() : chain.end_child();
  if (chain.judges_at_end()) tell_session(api::session::end_seen);
  leave_session();
}

// Runs after the program's static destructors, which may release CL objects.
[[gnu::destructor]] void end_process() {
  if (calling_process == getpid()) end_standalone_run();
  if (starting_process != getpid()) return;
  chain_entry = control().chain().loader();
  control().chain().deinit_layers();
}

}  // namespace

const cl_icd_dispatch& own_calls() { return control().own_calls(); }

api::RecorderSlot& prepare_thread() {
  control().chain();
  control().follow_fork();
  if (!thread_slot) claim_recorder_slot();
  return *thread_slot;
}

// NOLINTNEXTLINE(clang-diagnostic-return-type-c-linkage): only the name is C's.
extern "C" [[gnu::visibility("default")]] api::DispatchControl& ocltst_dispatch_control() {
  return control();
}

}  // namespace ocltst::dispatch
