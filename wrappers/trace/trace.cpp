// The trace wrapper: records each call, callback and step. docs/tracing.md is its manual.
#include <dlfcn.h>

#include <algorithm>

#include <ocltst/api/wrapper.hpp>
#include <ocltst/trace_writer/callbacks.hpp>
#include <ocltst/trace_writer/recorded_call.hpp>
#include <ocltst/trace_writer/recording.hpp>

#include "command_timer.hpp"
#include "live.hpp"

namespace ocltst::trace {
namespace {

bool is_in_a_layer(void* function) {
  Dl_info found{};
  void* library = dladdr(function, &found) != 0 ? dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  const bool is_layer = library && dlsym(library, "clInitLayer");
  dlerror();  // The program may look.
  return is_layer;
}

bool makes_kernels(const api::Parameter& parameter) {
  return parameter.type == api::Type::kernel && parameter.lifetime == api::Lifetime::created;
}

class Trace : public api::Wrapper {
 public:
  explicit Trace(api::Settings& settings)
      : is_live_(settings.flag("live")),
        times_commands_(settings.choice("profiling", {"on", "off"}) != "off"),
        recording_({.file_stem = "calls",
                    .on_stop = [](const std::string& message) { note(api::NoteKind::warning, message); },
                    .on_start = [this](const File& file) { return announce(file); }}) {
    hook_every_call();
    self = this;
    for (const api::Function& function : api::functions()) {
      const auto& parameters = function.parameters;
      needs_.push_back({
          .callbacks = std::ranges::count(parameters, api::Type::callback, &api::Parameter::type) > 0,
          .timer = CommandTimer::has_interest_in(function),
          .labels = function.name != "clCreateKernel" &&
                    (makes_kernels(function.result) || std::ranges::any_of(parameters, makes_kernels)),
      });
    }
  }

  void begin_subtest(const char* id, const char* folder) override {
    if (times_commands_ && !timer_) start_timer();
    recording_.begin(id, folder);
  }

  void step(const char* name) override {
    if (Stream* stream = recording_.stream()) stream->write_step(name);
  }

  void end_subtest() override { recording_.end(); }

  void on_call(api::Call& call) override {
    Stream* stream = recording_.stream();
    if (!stream) return call.proceed();
    const Needs needs = needs_[call.function.id];
    RecordedCall recorded(*stream, call);
    if (needs.callbacks && !intercept_callbacks(call, on_callback) && !has_warned_.exchange(true)) {
      note(api::NoteKind::warning, "a callback given to " + call.function.name + " is not traced");
    }
    if (needs.timer && timer_) return timer_->proceed_and_leave(call, recorded, *stream);
    call.proceed();
    recorded.leave();
    if (needs.labels && call.status() == CL_SUCCESS) label_kernels(call, recorded, *stream);
  }

 private:
  struct Needs {
    bool callbacks;
    bool timer;
    bool labels;
  };

  Observer announce(const File& file) const {
    note(api::NoteKind::file, file.path().filename().string());
    return is_live_ ? print_live(file) : Observer();
  }

  // A wrapper between this one and own() would see an added event being made, but never released. Under
  // OPENCL_LAYERS there is no way round another layer at all.
  void start_timer() {
    if (&own() == &next() && is_in_a_layer(reinterpret_cast<void*>(next().clFinish))) return;
    timer_.emplace(own(), std::memcmp(&own(), &next(), sizeof(cl_icd_dispatch)) == 0);
  }

  static void on_callback(api::Call& call) {
    Stream* stream = self->recording_.stream();
    if (!stream) return call.proceed();
    RecordedCall recorded(*stream, call, RecordedCall::Kind::callback);
    call.proceed();
    recorded.leave();
  }

  static void label_kernel(api::Word kernel, Stream& stream) {
    auto* const handle = reinterpret_cast<cl_kernel>(kernel);
    std::array<char, 4096> name{};
    if (own().clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, name.size() - 1, name.data(), nullptr) ==
        CL_SUCCESS)
      stream.write_label(kernel, name.data());
  }

  static void label_kernels(const api::Call& call, const RecordedCall& recorded, Stream& stream) {
    const auto& parameters = call.function.parameters;
    if (makes_kernels(call.function.result)) label_kernel(call.result, stream);
    for (size_t position = 0; position < parameters.size(); ++position) {
      if (!makes_kernels(parameters[position]) || call.arguments[position] == 0) continue;
      const size_t count = recorded.length_of(parameters[position]);
      for (size_t index = 0; index < count; ++index)
        label_kernel(call.pointer<api::Word>(position)[index], stream);
    }
  }

  static inline Trace* self = nullptr;

  bool is_live_;
  bool times_commands_;
  Recording recording_;
  std::vector<Needs> needs_;  // By the function's id.
  std::optional<CommandTimer> timer_;
  std::atomic<bool> has_warned_ = false;
};

}  // namespace
}  // namespace ocltst::trace

OCLTST_WRAPPER("trace", ocltst::trace::Trace);
