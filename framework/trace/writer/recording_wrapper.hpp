// The base of a wrapper that writes trace files. It is all in this header, since only a wrapper can link it.
#pragma once

#include <ocltst/api/wrapper.hpp>

#include "callbacks.hpp"
#include "recorded_call.hpp"
#include "recording.hpp"

namespace ocltst::trace {

class RecordingWrapper : public api::Wrapper {
 public:
  void begin_subtest(const char* id, const char* folder) override { recording_.begin(id, folder); }

  void step(const char* name) override {
    if (Stream* stream = thread_stream()) stream->write_step(name);
  }

  void end_subtest() override { recording_.end(); }

 protected:
  // `observe` gives the observer of a new file's records.
  explicit RecordingWrapper(std::string_view file_stem, Readers readers,
                            Observer (*observe)(const File&) = nullptr)
      : recording_({.file_stem = std::string(file_stem),
                    .readers = readers,
                    .on_stop = [](const std::string& message) { note(api::NoteKind::warning, message); },
                    .on_start =
                        [observe](const File& file) {
                          note(api::NoteKind::file, file.path().filename().string());
                          return observe ? observe(file) : Observer();
                        }}) {
    hook_every_call();
    promise_no_findings();
    self = this;
  }

  // Null when there is no file.
  Stream* thread_stream() { return recording_.stream(); }

  // Has the callbacks that `call` registers recorded too.
  void record_callbacks(api::Call& call) {
    if (!intercept_callbacks(call, on_callback) && !has_warned_.exchange(true))
      note(api::NoteKind::warning, "a callback given to " + call.function.name + " is not recorded");
  }

  // After its entering is recorded, and before the program's function runs.
  virtual void before_callback(const api::Call& /*callback*/, Stream& /*stream*/) {}

  // Empty if the driver does not say.
  static std::string name_of_kernel(api::Word kernel) {
    std::array<char, 4096> name{};
    own().clGetKernelInfo(reinterpret_cast<cl_kernel>(kernel), CL_KERNEL_FUNCTION_NAME, name.size() - 1,
                          name.data(), nullptr);
    return name.data();
  }

 private:
  static void on_callback(api::Call& call) {
    Stream* stream = self->thread_stream();
    if (!stream) return call.proceed();
    RecordedCall recorded(*stream, call, RecordedCall::Kind::callback);
    self->before_callback(call, *stream);
    call.proceed();
    recorded.leave();
  }

  static inline RecordingWrapper* self = nullptr;

  Recording recording_;
  std::atomic<bool> has_warned_ = false;
};

}  // namespace ocltst::trace
