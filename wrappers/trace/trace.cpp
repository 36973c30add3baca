// The trace wrapper: records each call, callback and step. docs/tracing.md is its manual.
#include <dlfcn.h>

#include <algorithm>

#include <ocltst/trace/writer/recording_wrapper.hpp>

#include "command_timer.hpp"
#include "live.hpp"

namespace ocltst::trace {
namespace {

bool is_in_a_layer(void* function) {
  Dl_info found{};
  void* library = dladdr(function, &found) != 0 ? dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  const bool is_layer = library && dlsym(library, "clGetLayerInfo");
  dlerror();  // The program may look.
  return is_layer;
}

bool makes_kernels(const api::Parameter& parameter) {
  return parameter.type == api::Type::kernel && parameter.lifetime == api::Lifetime::created;
}

class Trace : public RecordingWrapper {
 public:
  explicit Trace(api::Settings& settings)
      : RecordingWrapper("calls", Readers::any, settings.flag("live") ? print_live : nullptr),
        times_commands_(settings.choice("profiling", {"on", "off"}) != "off") {
    for (const api::Function& function : api::functions()) {
      const auto& parameters = function.parameters;
      needs_.push_back({
          .callbacks = function.position_of(api::Part::callback).has_value(),
          .timer = CommandTimer::interest_in(function),
          .labels = !function.position_of(api::Part::name) &&
                    (makes_kernels(function.result) || std::ranges::any_of(parameters, makes_kernels)),
      });
    }
  }

  void begin_subtest(const char* id, const char* folder) override {
    if (times_commands_ && !timer_) start_timer();
    RecordingWrapper::begin_subtest(id, folder);
  }

  void on_call(api::Call& call) override {
    Stream* stream = thread_stream();
    if (!stream) return call.proceed();
    const Needs needs = needs_[call.function.id];
    RecordedCall recorded(*stream, call);
    if (needs.callbacks) record_callbacks(call);
    if (needs.timer != CommandTimer::Interest::none && timer_)
      return timer_->proceed_and_leave(needs.timer, call, recorded, *stream);
    call.proceed();
    recorded.leave();
    if (needs.labels && call.status() == CL_SUCCESS) label_kernels(call, recorded, *stream);
  }

 private:
  struct Needs {
    bool callbacks;
    CommandTimer::Interest timer;
    bool labels;
  };

  // Under OPENCL_LAYERS another layer would see the timer's calls, since there is no way round it.
  void start_timer() {
    if (&own() == &next() && is_in_a_layer(reinterpret_cast<void*>(next().clFinish))) return;
    timer_.emplace(own());
  }

  static void label_kernel(api::Word kernel, Stream& stream) {
    stream.write_label(kernel, name_of_kernel(kernel));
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

  bool times_commands_;
  std::vector<Needs> needs_;  // By the function's id.
  std::optional<CommandTimer> timer_;
};

}  // namespace
}  // namespace ocltst::trace

OCLTST_WRAPPER("trace", ocltst::trace::Trace);
