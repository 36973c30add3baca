// The capture wrapper: a trace that also holds the program's data. docs/reproducers.md is its manual.
#include <ocltst/common/programs.hpp>
#include <ocltst/common/queries.hpp>
#include <ocltst/trace/writer/recording_wrapper.hpp>

#include "changed_sources.hpp"
#include "headers.hpp"
#include "new_memory.hpp"
#include "outputs.hpp"
#include "shared_objects.hpp"
#include "told_by_test.hpp"
#include "transfers.hpp"
#include "unknown_functions.hpp"
#include "visible_memory.hpp"

namespace ocltst::capture {
namespace {

using api::Effect;
using api::Part;

class Capture : public trace::RecordingWrapper {
 public:
  explicit Capture(api::Settings& settings) : RecordingWrapper(file_stem, trace::Readers::owner) {
    if (settings.flag("outputs")) outputs_.emplace(addresses_, gates_);
    running = this;
  }

  void begin_subtest(const char* id, const char* folder) override {
    arrivals_.abandon();
    visible_.abandon();
    sources_.abandon();
    gates_.clear();
    has_binary_ = false;
    RecordingWrapper::begin_subtest(id, folder);
  }

  void failure(const ocltst_expectation* expectation) override {
    if (trace::Stream* stream = thread_stream()) store_failure(*stream, expectation);
  }

  void gl_call(const ocltst_gl_call* call) override {
    if (trace::Stream* stream = thread_stream()) store_gl_call(*stream, *call);
  }

  void on_call(api::Call& call) override {
    trace::Stream* stream = thread_stream();
    if (!stream) return call.proceed();
    trace::RecordedCall recorded(*stream, call);
    CapturedCall captured{call, *stream, recorded.id(), recorded.is_nested()};
    if (captured.id.serial == 0) captured.attach(capture::Role::mark, mark_of_watched_addresses, "");
    record_callbacks(call);
    if (opens_gate(call.function)) gates_.note_opening();
    VisibleMemory::Visit visit = visible_.before(captured);
    const Outputs::Visit touched = outputs_ ? outputs_->before(captured) : Outputs::Visit();
    sources_.before(captured);
    proceed_and_leave(captured, recorded);
    sources_.after(captured);
    if (call.status() == CL_SUCCESS) {
      gates_.follow(call, own());
      warn_of_binary(call.function);
      // A command of another queue waits only for the acquire, and could change an object before it is read.
      if (call.function.does(Effect::acquires) && !gates_.hold(captured.queue()))
        own().clFinish(reinterpret_cast<cl_command_queue>(captured.queue()));
    }
    visible_.after(captured, std::move(visit));
    if (outputs_) outputs_->after(captured, touched);
    if (!common::tells_of_completion(call)) return;
    visible_.review(*stream);
    arrivals_.store_complete(*stream);
  }

 private:
  void warn_of_binary(const api::Function& function) {
    if (!common::binaries_position(function) || has_binary_.exchange(true)) return;
    note(api::NoteKind::warning,
         "a program is made from a binary, so this capture fits one driver and its kernel cannot be shrunk; "
         "if that is a cache, put --wrap override before --wrap capture");
  }

  // A replay finds no row for the call, and so knows that the capture is partial.
  void on_unknown_call(api::Call& call) {
    trace::Stream* stream = thread_stream();
    if (!stream) return call.proceed();
    api::Call shown{unknown_functions_.shown(call.function.name), call.target};
    trace::RecordedCall recorded(*stream, shown);
    call.proceed();
    recorded.leave();
    arrivals_.store_complete(*stream);
  }

  void watch_if_unknown(const CapturedCall& captured) {
    api::Call& call = captured.call;
    const auto* name = call.pointer<const char>(Part::name);
    if (!name || call.result == 0 || api::find_function(name)) return;
    void* const watched = unknown_functions_.watched(name, reinterpret_cast<void*>(call.result),
                                                     [](api::Call& made) { running->on_unknown_call(made); });
    if (watched) {
      call.result = reinterpret_cast<api::Word>(watched);
      return;
    }
    // Its calls will go unnoticed, so it counts as called.
    api::Call assumed{unknown_functions_.shown(name), nullptr};
    trace::RecordedCall(captured.stream, assumed).leave();
  }

  void proceed_and_leave(CapturedCall& captured, trace::RecordedCall& recorded) {
    const api::Function& function = captured.call.function;
    if (function.does(Effect::maps)) return transfers_.map(captured, recorded);
    if (function.does(Effect::unmaps)) return transfers_.unmap(captured, recorded);
    if (function.position_of(Part::host)) return transfers_.copy(captured, recorded);
    if (function.does(Effect::hands_back)) read_shared_objects(captured, arrivals_);
    if (function.does(Effect::builds) && function.result.type != api::Type::program)
      headers_.attach_to_build(captured);
    common::Allocations::are_changed_by(function) ? allocate_or_free(captured) : captured.proceed();
    if (captured.call.status() == CL_SUCCESS) {
      if (function.result.type == api::Type::program) headers_.note_program(captured);
      if (function.does(Effect::gives_address)) watch_if_unknown(captured);
      if (function.does(Effect::acquires)) read_shared_objects(captured, arrivals_);
      attach_shape(captured);
      attach_kernel_names(captured, recorded);
      addresses_.follow_buffers(captured.call);
    }
    recorded.leave();
  }

  void allocate_or_free(CapturedCall& captured) {
    api::Call& call = captured.call;
    for (size_t position = 0; position < call.function.parameters.size(); ++position) {
      if (!common::frees(call, position)) continue;
      for (const api::Word start : call.words_in(position)) visible_.remove(captured, start);
    }
    addresses_.follow_allocations(call);
    const auto made = common::allocates(call.function) ? addresses_.allocation_at(call.result) : std::nullopt;
    if (made && made->is_host_visible) {
      visible_.add(captured, *made);
    } else if (made && !captured.is_nested) {
      clear_new_memory(captured);
    }
  }

  // Of a call that makes several. Another driver may give them in another order.
  static void attach_kernel_names(const CapturedCall& captured, const trace::RecordedCall& recorded) {
    const auto& parameters = captured.call.function.parameters;
    for (size_t position = 0; position < parameters.size(); ++position) {
      if (parameters[position].type != api::Type::kernel ||
          parameters[position].lifetime != api::Lifetime::created)
        continue;
      const auto* kernels = captured.call.pointer<const api::Word>(position);
      for (size_t index = 0; kernels && index < recorded.length_of(parameters[position]); ++index)
        captured.attach(capture::Role::kernel_name, index, name_of_kernel(kernels[index]));
    }
  }

  void before_callback(const api::Call& callback, trace::Stream& stream) override {
    sources_.before_callback(callback, stream);
    const auto& parameters = callback.function.parameters;
    if (parameters.empty() || parameters[0].type != api::Type::event) return;
    visible_.review(stream);
    arrivals_.store_complete(stream, callback.pointer<_cl_event>(0),
                             static_cast<cl_int>(callback.argument(Part::status)));
  }

  static inline Capture* running = nullptr;

  std::atomic<bool> has_binary_ = false;
  Headers headers_;
  UnknownFunctions unknown_functions_;
  Addresses addresses_;
  Gates gates_;
  Arrivals arrivals_{addresses_};
  Transfers transfers_{addresses_, arrivals_};
  VisibleMemory visible_{addresses_, gates_};
  ChangedSources sources_{addresses_};
  std::optional<Outputs> outputs_;
};

}  // namespace
}  // namespace ocltst::capture

OCLTST_WRAPPER("capture", ocltst::capture::Capture);
