#include "objects.hpp"

#include <ocltst/api/names.hpp>
#include <ocltst/sdk/kept.hpp>

namespace ocltst::errors {
namespace {

template <class Handle>
Handle owned(Test& test, Handle handle, cl_int(CL_API_CALL* release)(Handle)) {
  if (handle != nullptr) test.hold(std::shared_ptr<std::remove_pointer_t<Handle>>(handle, release));
  return handle;
}

}  // namespace

cl_context Objects::own(cl_context handle) { return owned(*this, handle, clReleaseContext); }
cl_command_queue Objects::own(cl_command_queue handle) { return owned(*this, handle, clReleaseCommandQueue); }
cl_mem Objects::own(cl_mem handle) { return owned(*this, handle, clReleaseMemObject); }
cl_sampler Objects::own(cl_sampler handle) { return owned(*this, handle, clReleaseSampler); }
cl_program Objects::own(cl_program handle) { return owned(*this, handle, clReleaseProgram); }
cl_kernel Objects::own(cl_kernel handle) { return owned(*this, handle, clReleaseKernel); }
cl_event Objects::own(cl_event handle) { return owned(*this, handle, clReleaseEvent); }
cl_device_id Objects::own(cl_device_id handle) { return owned(*this, handle, clReleaseDevice); }

std::string Objects::description(std::string_view noun, cl_context in, cl_mem_flags flags) const {
  return fmt::format("{}{}{}{}", noun, flags != 0 ? " with " : "",
                     flags != 0 ? api::flags_name("mem_flags", flags) : "",
                     in != nullptr ? " of another context" : "");
}

cl_context Objects::foreign_context() {
  if (foreign_context_ == nullptr) {
    const auto make = [&] {
      return cl::Context(OCLTST_CREATE(clCreateContext, nullptr, 1, &host().device, nullptr, nullptr));
    };
    foreign_context_ = hold(borrow_or_make<cl::Context>(host(), "foreign context", make))();
  }
  return foreign_context_;
}

cl_command_queue Objects::foreign_queue() {
  return own_as(OCLTST_CREATE(clCreateCommandQueue, foreign_context(), host().device, 0), "a queue",
                foreign_context());
}

cl_device_id Objects::foreign_device() {
  std::array<cl_device_id, 2> devices{};
  OCLTST_CHECK(clGetDeviceIDs(host().platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr));
  require(devices[1] != nullptr, "the platform has only one device");
  return trial.named(devices[0] == host().device ? devices[1] : devices[0], "a device outside the context");
}

cl_mem Objects::buffer(cl_mem_flags flags, cl_context in) {
  Bytes bytes = poisoned(kBufferSize);
  return own_as(
      OCLTST_CREATE(clCreateBuffer, or_own(in), flags | CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data()),
      fmt::format("a buffer of {} bytes", kBufferSize), in, flags);
}

cl_mem Objects::sub_buffer(cl_mem parent) {
  require_version(1, 1);
  const cl_buffer_region range{0, kBufferSize / 2};
  return own_as(OCLTST_CREATE(clCreateSubBuffer, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &range),
                "a sub-buffer at its parent's start");
}

cl_mem Objects::image(cl_mem_flags flags, cl_context in) {
  return image_of({CL_MEM_OBJECT_IMAGE2D, kImageSide, kImageSide}, kFormat, flags, in);
}

cl_mem Objects::image_of(const cl_image_desc& shape, cl_image_format format, cl_mem_flags flags,
                         cl_context in) {
  require_version(1, 2);
  require_image_format(format, shape.image_type);
  const std::string noun =
      fmt::format("a {} of {}, {} pixels wide", api::enum_name("mem_object_type", shape.image_type),
                  api::enum_name("channel_type", format.image_channel_data_type), shape.image_width);
  return own_as(OCLTST_CREATE(clCreateImage, or_own(in), flags, &format, &shape, nullptr), noun, in, flags);
}

void Objects::remake(Side& side, cl_mem_flags flags, cl_context in) {
  if (flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) require_version(1, 2);
  side.memory = side.is_image ? image(flags, in) : buffer(flags, in);
}

cl_sampler Objects::sampler() {
  require_images();
  return own(OCLTST_CREATE(clCreateSampler, context()(), CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST));
}

void* Objects::svm() { return has_svm() ? allocate_svm(kBufferSize).get() : hold(Bytes(kBufferSize)).data(); }

cl_event Objects::complete_event(cl_context in) {
  require_version(1, 1);
  cl_event event = own_as(OCLTST_CREATE(clCreateUserEvent, or_own(in)), "a complete user event", in);
  OCLTST_CHECK(clSetUserEventStatus(event, CL_COMPLETE));
  return event;
}

cl_event Objects::finished_command(cl_command_queue_properties properties) {
  const cl::CommandQueue on = make_queue(properties);
  cl_event event = nullptr;
  OCLTST_CHECK(clEnqueueCopyBuffer(on(), buffer(), buffer(), 0, 0, kBufferSize, 0, nullptr, &event));
  own_as(event,
         properties != 0 ? "the event of a profiled command" : "the event of a command that is not profiled");
  on.finish();
  return event;
}

cl_program Objects::unbuilt_program(const char* source, cl_context in) {
  require_compiler();
  const std::string text = std::string_view(source) == kSource ? "" : fmt::format(" of {:?}", source);
  return own_as(OCLTST_CREATE(clCreateProgramWithSource, or_own(in), 1, &source, nullptr),
                fmt::format("an unbuilt program{}", text), in);
}

cl_program Objects::compiled_program(const char* source, cl_context in) {
  require_version(1, 2);
  cl_program made = unbuilt_program(source, in);
  OCLTST_CHECK(clCompileProgram(made, 0, nullptr, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
  return trial.named(made, description("a program that is only compiled", in, 0));
}

cl_kernel Objects::new_kernel(const char* name) {
  return trial.named(hold(kernel("errors.cl", name))(), fmt::format("the kernel {} of errors.cl", name));
}

}  // namespace ocltst::errors
