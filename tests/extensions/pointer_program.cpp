// Correct uses of memory that is reached by address, named by the argument. Each is hard to capture in its
// own way.
#include <CL/cl_ext.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string_view>
#include <thread>

#include "program.hpp"

namespace {

int* new_ramp(cl_svm_mem_flags flags = 0, size_t size = bytes) {
  auto* values = static_cast<int*>(
      clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER | flags, size, 0));
  require(values, "an allocation");
  std::iota(values, values + size / sizeof(int), 1);
  return values;
}

cl_kernel kernel_for(const char* name, const void* memory) {
  cl_kernel kernel = clCreateKernel(program, name, nullptr);
  if (memory) OK(clSetKernelArgSVMPointer(kernel, 0, memory));
  return kernel;
}

void launch(cl_kernel kernel, cl_event gate = nullptr) {
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &count, nullptr, gate ? 1 : 0, gate ? &gate : nullptr,
                            nullptr));
}

void expect_last(const int* values, int wanted) {
  OK(clFinish(queue));
  require(values[count - 1] == wanted, "the data");
}

void triple_ramp(int* values) {
  launch(kernel_for("triple", values));
  expect_last(values, 3 * count);
}

// The host changes one value of a large allocation between two launches.
void fine_grained() {
  int* values = new_ramp(0, 256 << 10);
  triple_ramp(values);
  values[count - 1] = 5;
  launch(kernel_for("triple", values));
  expect_last(values, 15);
}

void host_usm() {
  auto* values = call<int*>("clHostMemAllocINTEL", context, 0, bytes, 0, 0);
  std::iota(values, values + count, 1);
  cl_mem buffer = clCreateBuffer(context, 0, bytes, nullptr, nullptr);
  OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, bytes, values, 0, nullptr, nullptr));
  cl_kernel kernel = kernel_for("triple", nullptr);
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  launch(kernel);
  OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, bytes, values, 0, nullptr, nullptr));
  expect_last(values, 3 * count);
}

// The kernel gets its data after it is enqueued.
void gated() {
  int* values = new_ramp();
  cl_event gate = clCreateUserEvent(context, nullptr);
  launch(kernel_for("triple", values), gate);
  values[count - 1] = 7;
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  expect_last(values, 21);
}

void unrelated_gate() {
  cl_event gate = clCreateUserEvent(context, nullptr);
  triple_ramp(new_ramp());
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
}

void unreached() {
  std::fill_n(new_ramp(), count, 0x53535353);
  triple_ramp(new_ramp());
}

void threads() {
  int* values = new_ramp();
  triple_ramp(values);
  std::thread([&] { launch(kernel_for("triple", values)); }).join();
  expect_last(values, 9 * count);
}

void atomics() { triple_ramp(new_ramp(CL_MEM_SVM_ATOMICS)); }

struct Job {
  cl_long factor;
  int* values;
};

void run_job(cl_kernel kernel, int* values) {
  OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof values, &values));
  launch(kernel);
  expect_last(values, 5 * count);
}

void pointer_in_argument() {
  const Job job{5, new_ramp()};
  cl_kernel kernel = kernel_for("by_value", nullptr);
  OK(clSetKernelArg(kernel, 0, sizeof job, &job));
  run_job(kernel, job.values);
}

void pointer_in_memory() {
  auto* job = reinterpret_cast<Job*>(new_ramp());
  *job = {5, new_ramp()};
  run_job(kernel_for("by_pointer", job), job->values);
}

// Only the signal, which comes later, lets the kernel run.
void behind_semaphore() {
  const cl_ulong properties[] = {CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, 0};
  void* ready = call<void*>("clCreateSemaphoreWithPropertiesKHR", context, properties, 0);
  int* values = new_ramp();
  OK(call("clEnqueueWaitSemaphoresKHR", queue, 1, &ready, 0, 0, 0, 0));
  launch(kernel_for("triple", values));
  values[count - 1] = 7;
  cl_command_queue other = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  OK(call("clEnqueueSignalSemaphoresKHR", other, 1, &ready, 0, 0, 0, 0));
  OK(clFinish(other));
  expect_last(values, 21);
}

void* new_commands() { return call<void*>("clCreateCommandBufferKHR", 1, &queue, 0, 0); }

void run_commands(void* commands) {
  OK(call("clFinalizeCommandBufferKHR", commands));
  OK(call("clEnqueueCommandBufferKHR", 0, 0, commands, 0, 0, 0));
}

// The source gets its data after the copy is recorded.
void copy_by_recording(int* source) {
  int* target = new_ramp();
  void* commands = new_commands();
  OK(call("clCommandSVMMemcpyKHR", commands, 0, 0, target, source, bytes, 0, 0, 0, 0));
  std::fill_n(source, count, 7);
  run_commands(commands);
  launch(kernel_for("triple", target));
  expect_last(target, 21);
}

void recorded_copy() { copy_by_recording(new_ramp()); }

void recorded_copy_from_host() {
  static int source[count];
  copy_by_recording(source);
}

void recorded_colour() {
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT32};
  const size_t origin[3] = {};
  const size_t region[3] = {count / 4, 1, 1};
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, region[0], 1};
  cl_mem image = clCreateImage(context, 0, &format, &shape, nullptr, nullptr);
  void* commands = new_commands();
  cl_uint4 colour{{1, 2, 3, 4}};
  OK(call("clCommandFillImageKHR", commands, 0, 0, image, &colour, origin, region, 0, 0, 0, 0));
  colour = {};
  run_commands(commands);
  int* values = new_ramp();
  OK(clEnqueueReadImage(queue, image, CL_FALSE, origin, region, 0, 0, values, 0, nullptr, nullptr));
  launch(kernel_for("triple", values));
  expect_last(values, 12);
}

// The kernel gets its pointer from a change to the recorded launch.
void pointer_in_update() {
  const Job first{1, new_ramp()};
  const Job second{5, new_ramp()};
  cl_kernel kernel = kernel_for("by_value", nullptr);
  OK(clSetKernelArg(kernel, 0, sizeof first, &first));
  const cl_ulong properties[] = {CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_MUTABLE_KHR, 0};
  void* commands = call<void*>("clCreateCommandBufferKHR", 1, &queue, properties, 0);
  void* command = nullptr;
  OK(call("clCommandNDRangeKernelKHR", commands, 0, 0, kernel, 1, 0, &count, 0, 0, 0, 0, &command));
  run_commands(commands);
  OK(clFinish(queue));
  const cl_mutable_dispatch_arg_khr argument{0, sizeof second, &second};
  const struct {
    void* command;
    cl_uint counts[4];
    const void* lists[6];
  } config{command, {1}, {&argument}};
  const void* configs[] = {&config};
  const cl_uint type = 0;
  OK(call("clUpdateMutableCommandsKHR", commands, 1, &type, configs));
  OK(call("clEnqueueCommandBufferKHR", 0, 0, commands, 0, 0, 0));
  launch(kernel_for("triple", second.values));
  expect_last(second.values, 15 * count);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string_view, void (*)()> uses = {{"fine_grained", fine_grained},
                                                       {"host_usm", host_usm},
                                                       {"gated", gated},
                                                       {"behind_semaphore", behind_semaphore},
                                                       {"recorded_copy", recorded_copy},
                                                       {"recorded_copy_from_host", recorded_copy_from_host},
                                                       {"recorded_colour", recorded_colour},
                                                       {"pointer_in_update", pointer_in_update},
                                                       {"unrelated_gate", unrelated_gate},
                                                       {"unreached", unreached},
                                                       {"threads", threads},
                                                       {"atomics", atomics},
                                                       {"pointer_in_argument", pointer_in_argument},
                                                       {"pointer_in_memory", pointer_in_memory}};
  const auto use = uses.find(argc == 2 ? argv[1] : "");
  require(use != uses.end(), "the argument");
  set_up(R"(
      typedef struct { long factor; ulong values; } Job;
      kernel void triple(global int* values) { values[get_global_id(0)] *= 3; }
      kernel void by_value(Job job) { ((global int*)job.values)[get_global_id(0)] *= job.factor; }
      kernel void by_pointer(global Job* job) { ((global int*)job->values)[get_global_id(0)] *= job->factor; })");
  use->second();
  std::puts("right");
}
