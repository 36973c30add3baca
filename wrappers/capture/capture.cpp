// The capture wrapper: a trace that also holds the program's data. docs/reproducers.md is its manual.
#include <ocltst/api/function_id.hpp>
#include <ocltst/trace/writer/recording_wrapper.hpp>

#include "failure.hpp"
#include "headers.hpp"
#include "shared_objects.hpp"
#include "transfers.hpp"
#include "unknown_functions.hpp"

namespace ocltst::capture {
namespace {

enum class Handling {
  plain,
  copy,
  map,
  unmap,
  svm,
  kernels,
  shared_object,
  acquire,
  release,
  gate,
  opening,
  program,
  build,
  address
};

Handling handling_of(const api::Function& function) {
  const std::string& name = function.name;
  if (function.result.type == api::Type::program) return Handling::program;
  if (function.position_of("program") && function.position_of("options")) return Handling::build;
  if (function.result.type == api::Type::pointer && function.position_of("func_name"))
    return Handling::address;
  if (function.result.type == api::Type::mapped || name == "clEnqueueSVMMap") return Handling::map;
  if (name == "clEnqueueUnmapMemObject" || name == "clEnqueueSVMUnmap") return Handling::unmap;
  if (name == "clSVMAlloc" || name.ends_with("SVMFree")) return Handling::svm;
  if (name == "clCreateKernelsInProgram") return Handling::kernels;
  if (name == "clCreateUserEvent" || makes_event_of_fence(function)) return Handling::gate;
  if (name == "clSetUserEventStatus") return Handling::opening;
  if (makes_shared_object(function)) return Handling::shared_object;
  if (acquires_shared_objects(function)) return Handling::acquire;
  if (releases_shared_objects(function)) return Handling::release;
  return std::ranges::count(function.parameters, api::Type::host, &api::Parameter::type) > 0
             ? Handling::copy
             : Handling::plain;
}

// Whether the program can learn from the call that a command is complete.
bool tells_of_completion(const CapturedCall& captured) {
  using enum api::FunctionId;
  const auto id = static_cast<api::FunctionId>(captured.call.function.id);
  return id == clFinish || id == clWaitForEvents || id == clGetEventInfo || id == clGetEventProfilingInfo ||
         captured.is_blocking();
}

class Capture : public trace::RecordingWrapper {
 public:
  explicit Capture(api::Settings& /*settings*/) : RecordingWrapper(file_stem, trace::Readers::owner) {
    for (const api::Function& function : api::functions()) handlings_.push_back(handling_of(function));
    running = this;
  }

  void begin_subtest(const char* id, const char* folder) override {
    arrivals_.abandon();
    closed_gates_ = 0;
    RecordingWrapper::begin_subtest(id, folder);
  }

  void failure(const ocltst_expectation* expectation) override {
    if (trace::Stream* stream = thread_stream())
      stream->write_attachment({}, 0, static_cast<uint32_t>(capture::Role::failure),
                               trace::bytes_of(failure_of(expectation)));
  }

  void on_call(api::Call& call) override {
    trace::Stream* stream = thread_stream();
    if (!stream) return call.proceed();
    trace::RecordedCall recorded(*stream, call);
    const CapturedCall captured{call, *stream, recorded.id()};
    if (captured.id.serial == 0) captured.attach(capture::Role::mark, 0, "");
    record_callbacks(call);
    proceed_and_leave(captured, recorded);
    if (tells_of_completion(captured)) arrivals_.store_complete(*stream);
  }

 private:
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
    const auto* name = reinterpret_cast<const char*>(captured.argument("func_name"));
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

  void proceed_and_leave(const CapturedCall& captured, trace::RecordedCall& recorded) {
    const Handling handling = handlings_[captured.call.function.id];
    if (handling == Handling::copy) return transfers_.copy(captured, recorded);
    if (handling == Handling::map) return transfers_.map(captured, recorded);
    if (handling == Handling::unmap) return transfers_.unmap(captured, recorded);
    if (handling == Handling::svm) return transfers_.follow_svm(captured, recorded);
    if (handling == Handling::release) read_shared_objects(captured, arrivals_);
    if (handling == Handling::build) headers_.attach_to_build(captured);
    captured.call.proceed();
    if (captured.call.status() == CL_SUCCESS) {
      if (handling == Handling::program) headers_.note_program(captured);
      if (handling == Handling::address) watch_if_unknown(captured);
      if (handling == Handling::gate) ++closed_gates_;
      if (handling == Handling::opening) --closed_gates_;
      if (handling == Handling::acquire) read_acquired_objects(captured);
      if (handling == Handling::shared_object) attach_shape(captured);
      if (handling == Handling::kernels)
        attach_kernel_names(captured, recorded.length_of(captured.call.function.parameters[2]));
    }
    recorded.leave();
  }

  // A command of another queue waits only for the acquire, and could change an object before it is read.
  void read_acquired_objects(const CapturedCall& captured) {
    read_shared_objects(captured, arrivals_);
    if (closed_gates_ == 0) own().clFinish(captured.call.pointer<_cl_command_queue>(0));
  }

  // Another driver may give the kernels in another order.
  static void attach_kernel_names(const CapturedCall& captured, size_t count) {
    const auto* kernels = captured.call.pointer<const api::Word>(2);
    for (size_t index = 0; kernels && index < count; ++index)
      captured.attach(capture::Role::kernel_name, index, name_of_kernel(kernels[index]));
  }

  void before_callback(const api::Call& callback, trace::Stream& stream) override {
    if (callback.function.name != "event_callback") return;
    arrivals_.store_complete(stream, callback.pointer<_cl_event>(0),
                             static_cast<cl_int>(callback.arguments[1]));
  }

  static inline Capture* running = nullptr;

  std::vector<Handling> handlings_;    // By the function's id.
  std::atomic<int> closed_gates_ = 0;  // Events that may depend on what the program does next.
  Headers headers_;
  UnknownFunctions unknown_functions_;
  Arrivals arrivals_;
  Transfers transfers_{arrivals_};
};

}  // namespace
}  // namespace ocltst::capture

OCLTST_WRAPPER("capture", ocltst::capture::Capture);
