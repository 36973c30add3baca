// The capture wrapper: a trace that also holds the program's data. docs/reproducers.md is its manual.
#include <ocltst/api/wrapper.hpp>
#include <ocltst/trace_writer/callbacks.hpp>
#include <ocltst/trace_writer/recording.hpp>

#include "shared_objects.hpp"
#include "transfers.hpp"

namespace ocltst::capture {
namespace {

enum class Handling { plain, copy, map, unmap, svm, kernels, shared_object, acquire, release, gate, opening };

Handling handling_of(const api::Function& function) {
  const std::string& name = function.name;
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
bool tells_of_completion(const api::Call& call) {
  using enum api::FunctionId;
  const auto id = static_cast<api::FunctionId>(call.function.id);
  if (id == clFinish || id == clWaitForEvents || id == clGetEventInfo || id == clGetEventProfilingInfo)
    return true;
  const auto& parameters = call.function.parameters;
  const auto blocking = std::ranges::find(parameters, api::Type::blocking, &api::Parameter::type);
  return blocking != parameters.end() && call.arguments[blocking - parameters.begin()] != 0;
}

// Another driver may give the kernels in another order.
void attach_kernel_names(const CapturedCall& captured, size_t count) {
  const auto* kernels = captured.call.pointer<const cl_kernel>(2);
  for (size_t index = 0; kernels && index < count; ++index) {
    std::array<char, 4096> name{};
    api::Wrapper::own().clGetKernelInfo(kernels[index], CL_KERNEL_FUNCTION_NAME, name.size() - 1, name.data(),
                                        nullptr);
    captured.attach(capture::Role::kernel_name, index, name.data());
  }
}

class Capture : public api::Wrapper {
 public:
  explicit Capture(api::Settings& /*settings*/)
      : recording_({.file_stem = std::string(file_stem),
                    .on_stop = [](const std::string& message) { note(api::NoteKind::warning, message); },
                    .on_start =
                        [](const trace::File& file) {
                          note(api::NoteKind::file, file.path().filename().string());
                          return trace::Observer();
                        }}) {
    hook_every_call();
    self = this;
    for (const api::Function& function : api::functions()) handlings_.push_back(handling_of(function));
  }

  void begin_subtest(const char* id, const char* folder) override {
    arrivals_.abandon();
    closed_gates_ = 0;
    recording_.begin(id, folder);
  }

  void step(const char* name) override {
    if (trace::Stream* stream = recording_.stream()) stream->write_step(name);
  }

  void end_subtest() override { recording_.end(); }

  void on_call(api::Call& call) override {
    trace::Stream* stream = recording_.stream();
    if (!stream) return call.proceed();
    trace::RecordedCall recorded(*stream, call);
    const CapturedCall captured{call, *stream, recorded.id()};
    if (captured.id.serial == 0) captured.attach(capture::Role::mark, 0, "");
    if (!trace::intercept_callbacks(call, on_callback))
      note(api::NoteKind::warning, "a callback given to " + call.function.name + " is not captured");
    proceed_and_leave(captured, recorded);
    if (tells_of_completion(call)) arrivals_.store_complete(*stream);
  }

 private:
  void proceed_and_leave(const CapturedCall& captured, trace::RecordedCall& recorded) {
    const Handling handling = handlings_[captured.call.function.id];
    if (handling == Handling::copy) return transfers_.copy(captured, recorded);
    if (handling == Handling::map) return transfers_.map(captured, recorded);
    if (handling == Handling::unmap) return transfers_.unmap(captured, recorded);
    if (handling == Handling::svm) return transfers_.follow_svm(captured, recorded);
    if (handling == Handling::release) read_shared_objects(captured, arrivals_);
    captured.call.proceed();
    if (captured.call.status() == CL_SUCCESS) {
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

  static void on_callback(api::Call& call) {
    trace::Stream* stream = self->recording_.stream();
    if (!stream) return call.proceed();
    trace::RecordedCall recorded(*stream, call, trace::RecordedCall::Kind::callback);
    if (call.function.name == "event_callback")
      self->arrivals_.store_complete(*stream, call.pointer<_cl_event>(0),
                                     static_cast<cl_int>(call.arguments[1]));
    call.proceed();
    recorded.leave();
  }

  static inline Capture* self = nullptr;

  trace::Recording recording_;
  std::vector<Handling> handlings_;    // By the function's id.
  std::atomic<int> closed_gates_ = 0;  // Events that may depend on what the program does next.
  Arrivals arrivals_;
  Transfers transfers_{arrivals_};
};

}  // namespace
}  // namespace ocltst::capture

OCLTST_WRAPPER("capture", ocltst::capture::Capture);
