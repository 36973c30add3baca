// A correct program for each extension, named by its argument. It prints `right` and exits with 0.
#include <CL/cl_ext.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <map>
#include <numeric>
#include <string_view>
#include <vector>

#include <ocltst/api/names.hpp>

#include "program.hpp"

namespace {

cl_kernel scale;
cl_int error;

template <typename Made>
Made made(Made object) {
  require(object && error == CL_SUCCESS, "an object is made");
  return object;
}

cl_ulong constant(std::string_view group, std::string_view name) {
  return ocltst::api::constant_value(group, name).value();
}

cl_version version_of(std::string_view extension) {
  std::vector<cl_name_version> listed(256);
  OK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, listed.size() * sizeof listed[0],
                     listed.data(), nullptr));
  for (const cl_name_version& entry : listed) {
    if (entry.name == extension) return entry.version;
  }
  std::exit(77);
}

template <typename... Arguments>
cl_int record(const char* name, void* commands, Arguments... arguments) {
  const bool takes_properties = version_of("cl_khr_command_buffer") >= CL_MAKE_VERSION(0, 9, 5);
  return takes_properties ? call(name, commands, 0, 0, arguments...) : call(name, commands, 0, arguments...);
}

std::vector<int> ramp() {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

cl_mem buffer_of_ramp() {
  return made(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, ramp().data(), &error));
}

void set_factor(int factor) { OK(clSetKernelArg(scale, 1, sizeof factor, &factor)); }

void launch(int factor, cl_command_queue on = queue, size_t items = count) {
  set_factor(factor);
  OK(clEnqueueNDRangeKernel(on, scale, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
}

// The ramp, of which the elements from `first` to `end` are scaled.
void expect_scaled(const int* values, int factor, size_t first = 0, size_t end = count) {
  for (size_t i = 0; i < count; ++i)
    require(values[i] == static_cast<int>(i + 1) * (i >= first && i < end ? factor : 1), "the data");
}

std::vector<int> read_and_release(cl_mem buffer) {
  std::vector<int> values(count);
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr));
  OK(clReleaseMemObject(buffer));
  return values;
}

void run_commands(void* commands) {
  OK(call("clEnqueueCommandBufferKHR", 0, 0, commands, 0, 0, 0));
  OK(clFinish(queue));
}

void command_buffer() {
  cl_mem source = buffer_of_ramp();
  cl_mem target = made(clCreateBuffer(context, 0, bytes, nullptr, &error));
  void* commands = made(call<void*>("clCreateCommandBufferKHR", 1, &queue, 0, &error));
  const int nine = 9;
  cl_uint points[3] = {};
  OK(record("clCommandFillBufferKHR", commands, target, &nine, sizeof nine, 0, bytes, 0, 0, &points[0], 0));
  OK(record("clCommandCopyBufferKHR", commands, source, target, 0, 0, bytes / 2, 1, &points[0], &points[1],
            0));
  OK(record("clCommandBarrierWithWaitListKHR", commands, 1, &points[1], &points[2], 0));
  OK(clSetKernelArg(scale, 0, sizeof target, &target));
  set_factor(3);
  OK(call("clCommandNDRangeKernelKHR", commands, 0, 0, scale, 1, 0, &count, 0, 1, &points[2], 0, 0));
  OK(call("clFinalizeCommandBufferKHR", commands));
  run_commands(commands);
  run_commands(commands);
  OK(call("clReleaseCommandBufferKHR", commands));
  OK(clReleaseMemObject(source));
  const auto values = read_and_release(target);
  for (size_t i = 0; i < count; ++i)
    require(values[i] == (i < count / 2 ? 3 * static_cast<int>(i + 1) : 27), "the data");
}

void mutable_dispatch() {
  version_of("cl_khr_command_buffer_mutable_dispatch");
  cl_mem first = buffer_of_ramp();
  cl_mem second = buffer_of_ramp();
  const cl_ulong properties[] = {CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_MUTABLE_KHR, 0};
  void* commands = made(call<void*>("clCreateCommandBufferKHR", 1, &queue, properties, &error));
  OK(clSetKernelArg(scale, 0, sizeof first, &first));
  set_factor(3);
  void* command = nullptr;
  cl_bitfield offered = 0;
  OK(clGetDeviceInfo(device, CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR, sizeof offered, &offered, nullptr));
  const bool sets_arguments = (offered & CL_MUTABLE_DISPATCH_ARGUMENTS_KHR) != 0;
  const cl_ulong fields[] = {CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, offered, 0};
  OK(call("clCommandNDRangeKernelKHR", commands, 0, fields, scale, 1, 0, &count, 0, 0, 0, 0, &command));
  OK(call("clFinalizeCommandBufferKHR", commands));
  run_commands(commands);

  const int five = 5;
  const size_t half = count / 2;
  const cl_mutable_dispatch_arg_khr arguments[] = {{0, sizeof second, &second}, {1, sizeof five, &five}};
  const struct {
    void* command;
    cl_uint counts[4];
    const void* lists[6];
  } config{command,
           {sets_arguments ? 2U : 0U, 0, 0, 1},
           {sets_arguments ? arguments : nullptr, nullptr, nullptr, nullptr, &half}};
  const void* configs[] = {&config};
  const cl_uint type = 0;
  OK(call("clUpdateMutableCommandsKHR", commands, 1, &type, configs));
  run_commands(commands);
  OK(call("clReleaseCommandBufferKHR", commands));
  auto values = read_and_release(first);
  for (size_t i = 0; i < half && !sets_arguments; ++i) values[i] /= 3;
  expect_scaled(values.data(), 3);
  expect_scaled(read_and_release(second).data(), sets_arguments ? 5 : 1, 0, half);
}

// PoCL 3.1 runs the launch with the later factor.
void kept_arguments() {
  cl_mem buffer = buffer_of_ramp();
  void* commands = made(call<void*>("clCreateCommandBufferKHR", 1, &queue, 0, &error));
  OK(clSetKernelArg(scale, 0, sizeof buffer, &buffer));
  set_factor(3);
  OK(call("clCommandNDRangeKernelKHR", commands, 0, 0, scale, 1, 0, &count, 0, 0, 0, 0, 0));
  OK(call("clFinalizeCommandBufferKHR", commands));
  set_factor(1000);
  run_commands(commands);
  OK(call("clReleaseCommandBufferKHR", commands));
  expect_scaled(read_and_release(buffer).data(), 3);
}

void vendor_command() {
  cl_command_queue other = made(clCreateCommandQueueWithProperties(context, device, nullptr, &error));
  cl_mem source = buffer_of_ramp();
  cl_mem target = made(clCreateBuffer(context, 0, bytes, nullptr, &error));
  std::vector<int> values(count);
  OK(call("clMirrorACME", source, target, bytes, values.data(), other, 0, 0, 0));
  OK(clFinish(other));
  expect_scaled(read_and_release(target).data(), 1);
}

void imported_semaphore() {
  const cl_ulong properties[] = {CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR,
                                 CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
                                 static_cast<cl_ulong>(memfd_create("gate", 0)), 0};
  OK(call("clReleaseSemaphoreKHR",
          made(call<void*>("clCreateSemaphoreWithPropertiesKHR", context, properties, &error))));
}

void device_usm() {
  auto* memory = made(call<int*>("clDeviceMemAllocINTEL", context, device, 0, bytes, 0, &error));
  const int zero = 0;
  OK(call("clEnqueueMemFillINTEL", queue, memory, &zero, sizeof zero, bytes, 0, 0, 0));
  std::vector<int> values = ramp();
  OK(call("clEnqueueMemcpyINTEL", queue, CL_TRUE, memory, values.data(), bytes, 0, 0, 0));
  OK(call("clSetKernelArgMemPointerINTEL", scale, 0, memory + count / 2));
  launch(3, queue, count / 2);
  OK(call("clEnqueueMemcpyINTEL", queue, CL_FALSE, values.data(), memory, bytes, 0, 0, 0));
  OK(clFinish(queue));
  expect_scaled(values.data(), 3, count / 2);
  OK(call("clMemBlockingFreeINTEL", context, memory));
}

// The host writes and reads it with no call.
void scale_in_place(int* memory) {
  for (const int factor : {3, 5}) {
    std::memcpy(memory, ramp().data(), bytes);
    launch(factor);
    OK(clFinish(queue));
    expect_scaled(memory, factor);
  }
}

void shared_usm() {
  auto* memory = made(call<int*>("clSharedMemAllocINTEL", context, device, 0, bytes, 0, &error));
  OK(call("clSetKernelArgMemPointerINTEL", scale, 0, memory));
  scale_in_place(memory);
  OK(call("clMemFreeINTEL", context, memory));
}

void unified_svm() {
  cl_uint kind = 0;
  OK(call("clGetSVMSuggestedTypeIndexKHR", context,
          constant("svm_capabilities_khr", "SVM_CAPABILITY_HOST_WRITE_KHR"), 0, 0, bytes, &kind));
  auto* memory = made(call<int*>("clSVMAllocWithPropertiesKHR", context, 0, kind, bytes, &error));
  OK(clSetKernelArgSVMPointer(scale, 0, memory));
  scale_in_place(memory);
  OK(call("clSVMFreeWithPropertiesKHR", context, 0, 0, memory));
}

void device_address() {
  version_of("cl_ext_buffer_device_address");
  const cl_mem_properties properties[] = {constant("mem_properties", "MEM_DEVICE_PRIVATE_ADDRESS_EXT"),
                                          CL_TRUE, 0};
  cl_mem buffer = made(clCreateBufferWithProperties(context, properties, 0, bytes, nullptr, &error));
  OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, ramp().data(), 0, nullptr, nullptr));
  cl_ulong address = 0;
  OK(clGetMemObjectInfo(buffer, constant("mem_info", "MEM_DEVICE_ADDRESS_EXT"), sizeof address, &address,
                        nullptr));
  OK(call("clSetKernelArgDevicePointerEXT", scale, 0, address + bytes / 2));
  launch(3, queue, count / 2);
  expect_scaled(read_and_release(buffer).data(), 3, count / 2);
}

void semaphore() {
  const cl_ulong properties[] = {CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, 0};
  void* done = made(call<void*>("clCreateSemaphoreWithPropertiesKHR", context, properties, &error));
  cl_command_queue other = made(clCreateCommandQueueWithProperties(context, device, nullptr, &error));
  cl_mem buffer = buffer_of_ramp();
  OK(clSetKernelArg(scale, 0, sizeof buffer, &buffer));
  launch(3, other);
  OK(call("clEnqueueSignalSemaphoresKHR", other, 1, &done, 0, 0, 0, 0));
  OK(clFlush(other));
  OK(call("clEnqueueWaitSemaphoresKHR", queue, 1, &done, 0, 0, 0, 0));
  expect_scaled(read_and_release(buffer).data(), 3);
  OK(call("clReleaseSemaphoreKHR", done));
  OK(clReleaseCommandQueue(other));
}

void external_memory() {
  version_of("cl_khr_external_memory_opaque_fd");
  const int file = memfd_create("pixels", 0);
  require(write(file, ramp().data(), bytes) == bytes, "the file is written");
  const cl_mem_properties properties[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                          static_cast<cl_mem_properties>(dup(file)), 0};
  cl_mem buffer = made(clCreateBufferWithProperties(context, properties, 0, bytes, nullptr, &error));
  OK(call("clEnqueueAcquireExternalMemObjectsKHR", queue, 1, &buffer, 0, 0, 0));
  OK(clSetKernelArg(scale, 0, sizeof buffer, &buffer));
  launch(3);
  OK(call("clEnqueueReleaseExternalMemObjectsKHR", queue, 1, &buffer, 0, 0, 0));
  OK(clFinish(queue));
  std::vector<int> values(count);
  require(pread(file, values.data(), bytes, 0) == bytes, "the file is read");
  expect_scaled(values.data(), 3);
  OK(clReleaseMemObject(buffer));
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string_view, void (*)()> uses = {{"command_buffer", command_buffer},
                                                       {"mutable_dispatch", mutable_dispatch},
                                                       {"kept_arguments", kept_arguments},
                                                       {"vendor_command", vendor_command},
                                                       {"imported_semaphore", imported_semaphore},
                                                       {"device_usm", device_usm},
                                                       {"shared_usm", shared_usm},
                                                       {"unified_svm", unified_svm},
                                                       {"device_address", device_address},
                                                       {"semaphore", semaphore},
                                                       {"external_memory", external_memory}};
  const auto use = uses.find(argc == 2 ? argv[1] : "");
  require(use != uses.end(), "the argument");
  set_up("kernel void scale(global int* values, int factor) { values[get_global_id(0)] *= factor; }");
  scale = made(clCreateKernel(program, "scale", &error));
  use->second();
  OK(clReleaseKernel(scale));
  OK(clReleaseProgram(program));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
  std::puts("right");
}
