#pragma once

#include <memory>
#include <span>
#include <utility>

#include <ocltst/hostapi/error_trial.hpp>
#include <ocltst/sdk/test.hpp>

#include "arguments.hpp"

namespace ocltst::errors {

// Makes what arguments refer to. Each object lasts until the sub-test ends.
class Objects : public Test, public hostapi::HasErrorTrial {
 public:
  Objects() : HasErrorTrial(static_cast<Test&>(*this)) {}

  static constexpr const char* kSource = "kernel void one(global int* p) { *p = 1; }";

  // Of another context on the same device.
  cl_context foreign_context();
  cl_command_queue foreign_queue();
  cl_event foreign_event() { return complete_event(foreign_context()); }
  // Another of the platform's, which no context here has. Skips if there is none.
  cl_device_id foreign_device();

  // A null context is the test's own.
  cl_mem buffer(cl_mem_flags flags = 0, cl_context in = nullptr);
  cl_mem sub_buffer(cl_mem parent);
  cl_mem image(cl_mem_flags flags = 0, cl_context in = nullptr);
  cl_mem image_of(const cl_image_desc& shape, cl_image_format format = kFormat, cl_mem_flags flags = 0,
                  cl_context in = nullptr);
  // Gives the side a new buffer or image, whichever it had.
  void remake(Side& side, cl_mem_flags flags, cl_context in = nullptr);
  cl_sampler sampler();
  // Of kBufferSize bytes. On a device with no SVM it is host memory.
  void* svm();
  cl_event complete_event(cl_context in = nullptr);
  cl_event finished_command(cl_command_queue_properties properties);

  cl_program unbuilt_program(const char* source = kSource, cl_context in = nullptr);
  cl_program compiled_program(const char* source = kSource, cl_context in = nullptr);
  // A kernel of errors.cl, with no arguments set.
  cl_kernel new_kernel(const char* name);

  // A number that the device reports.
  template <class T = size_t>
  T limit(cl_device_info name) {
    T answer{};
    OCLTST_CHECK(clGetDeviceInfo(host().device, name, sizeof(answer), &answer, nullptr));
    return answer;
  }

  // What an extension adds to the arguments and objects. A test has one, made from it when first used.
  template <class Extension>
  Extension& extension() {
    if (!extension_) extension_ = std::make_shared<Extension>(*this);
    return *static_cast<Extension*>(extension_.get());
  }

  // Each takes over a reference, if the handle is not null.
  cl_context own(cl_context handle);
  cl_command_queue own(cl_command_queue handle);
  cl_mem own(cl_mem handle);
  cl_sampler own(cl_sampler handle);
  cl_program own(cl_program handle);
  cl_kernel own(cl_kernel handle);
  cl_event own(cl_event handle);
  cl_device_id own(cl_device_id handle);
  // The same for the handles that a call has written to `a.answer`.
  template <class Handle>
  static void own_answers(Arguments& a, Objects& t) {
    for (Handle& made : std::span(static_cast<Handle*>(a.answer), a.entries))
      t.own(std::exchange(made, nullptr));
  }

 private:
  // Owns it, and gives the trial its description.
  template <class Handle>
  Handle own_as(Handle handle, std::string_view noun, cl_context in = nullptr, cl_mem_flags flags = 0) {
    return trial.named(own(handle), description(noun, in, flags));
  }
  std::string description(std::string_view noun, cl_context in, cl_mem_flags flags) const;
  cl_context or_own(cl_context in) { return in != nullptr ? in : context()(); }

  cl_context foreign_context_ = nullptr;
  std::shared_ptr<void> extension_;
};

}  // namespace ocltst::errors
