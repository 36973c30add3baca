#include "summer.hpp"

#include <algorithm>
#include <utility>

namespace reduction {

Summer::Summer(ocltst::Test& test, Form form, ocltst::ElementType type, size_t wanted_group_size,
               Context context)
    : test_(test), form_(form), type_(type) {
  test.require_compiler();
  test.require_type(type);
  const auto options = fmt::format("{} -D{} -DT={} -DBITS={} -DIS_FLOAT={:d}", options_for_form(), form.macro,
                                   type.name(), type.size() * 8, type.kind == ocltst::ElementType::kFloat);

  const cl::Device& device = test.device();
  context_ = context == Context::kOwn ? cl::Context(device) : test.context();
  queue_ = cl::CommandQueue(test.OCLTST_CREATE(clCreateCommandQueue, context_(), device(), 0));
  program_ = cl::Program(context_, ocltst::embedded_source("sum.cl"));
  test.build(program_, options);
  kernel_ = test.kernel(program_, "sum");

  // Half of local memory is left for what the driver needs itself.
  group_size_ = std::min({wanted_group_size, device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0),
                          static_cast<size_t>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / 2 / type.size())});
  kernel_.setArg(4, cl::Local(group_size_ * type.size()));
  group_size_ = std::min(group_size_, kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device));
  if (group_size_ == 0) test.fail("the kernel's largest work-group has no work-items");
}

std::string Summer::options_for_form() {
  if (form_.kind == Form::kTree) return "";
  if (form_.kind == Form::kAtomic) {
    test_.require_version(1, 1);
    test_.require_extension(type_.size() == 8 ? "cl_khr_int64_base_atomics"
                                              : "cl_khr_local_int32_base_atomics");
    return "";
  }
  test_.require_feature(form_.kind == Form::kWorkGroup ? "__opencl_c_work_group_collective_functions"
                                                       : "__opencl_c_subgroups");
  return test_.newest_c_option();
}

size_t Summer::groups_for(size_t count) const {
  constexpr size_t kMostGroups = 1024;
  return std::min((count + group_size_ - 1) / group_size_, kMostGroups);
}

cl::Buffer Summer::buffer_of(const void* values, size_t count) {
  return {context_, CL_MEM_COPY_HOST_PTR, count * type_.size(), const_cast<void*>(values)};
}

void Summer::read(const cl::Buffer& buffer, size_t count, void* values) {
  queue_.enqueueReadBuffer(buffer, CL_TRUE, 0, count * type_.size(), values);
}

void Summer::sum(const void* values, size_t count, void* group_sums, void* total) {
  const size_t groups = groups_for(count);
  const bool atomic = form_.kind == Form::kAtomic;
  constexpr cl_ulong kZero = 0;
  cl::Buffer in = buffer_of(values, count);
  cl::Buffer sums = buffer_of(group_sums, groups);
  cl::Buffer out = buffer_of(atomic ? &kZero : total, 1);

  const auto enqueue = [&](const cl::Buffer& from, size_t length, const cl::Buffer& to, size_t launched) {
    test_.set_arguments(kernel_, from, static_cast<cl_uint>(length), to, out,
                        cl::Local(group_size_ * type_.size()));
    queue_.enqueueNDRangeKernel(kernel_, cl::NullRange, launched * group_size_, group_size_);
  };
  enqueue(in, count, sums, groups);
  if (!atomic) enqueue(sums, groups, out, 1);
  read(sums, groups, group_sums);
  read(out, 1, total);

  for (cl::Buffer* buffer : {&out, &sums, &in})
    test_.OCLTST_CHECK(clReleaseMemObject(std::exchange((*buffer)(), nullptr)));
}

void Summer::release() {
  test_.step("releasing");
  queue_.finish();
  test_.OCLTST_CHECK(clReleaseKernel(std::exchange(kernel_(), nullptr)));
  test_.OCLTST_CHECK(clReleaseProgram(std::exchange(program_(), nullptr)));
  test_.OCLTST_CHECK(clReleaseCommandQueue(std::exchange(queue_(), nullptr)));
  test_.OCLTST_CHECK(clReleaseContext(std::exchange(context_(), nullptr)));
}

}  // namespace reduction
