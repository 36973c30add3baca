// Sub-tests that use extensions, rightly and wrongly, for check and the campaigns to judge.
#include <sys/mman.h>
#include <unistd.h>

#include <deque>

#include <ocltst/api/names.hpp>
#include <ocltst/sdk/test.hpp>

using namespace ocltst;

namespace {

constexpr size_t kCount = 64;
constexpr size_t kBytes = kCount * sizeof(cl_uint);

class WithExtensions : public Test {
 protected:
  template <typename Result = cl_int, typename... Arguments>
  Result call(const char* name, Arguments... arguments) {
    cl_platform_id platform = nullptr;
    clGetDeviceInfo(device()(), CL_DEVICE_PLATFORM, sizeof platform, &platform, nullptr);
    void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!address) throw std::runtime_error(std::string("no ") + name);
    // NOLINTNEXTLINE(google-readability-casting): numbers and pointers alike.
    return reinterpret_cast<Result (*)(decltype(cl_ulong(arguments))...)>(address)(cl_ulong(arguments)...);
  }

  static void returns(cl_int got, cl_int wanted = CL_SUCCESS) {
    if (got != wanted) throw std::runtime_error("unwanted " + api::error_name(got));
  }
  static void returns(cl_int got, const char* wanted) {
    returns(got, api::constant_value("error", wanted).value());
  }

  cl::Kernel setter() {
    return kernel(program_from_source("kernel void set(global uint* out) { out[get_global_id(0)] = 7; }"),
                  "set");
  }
  cl_int run_once(const cl::Kernel& set) {
    return clEnqueueNDRangeKernel(queue()(), set(), 1, nullptr, &kCount, nullptr, 0, nullptr, nullptr);
  }

  void* command_buffer() { return call<void*>("clCreateCommandBufferKHR", 1, &queue()(), 0, 0); }
  void* record_launch(void* commands, cl::Kernel set, const cl::Buffer& out) {
    set.setArg(0, out);
    void* command = nullptr;
    returns(call("clCommandNDRangeKernelKHR", commands, 0, 0, set(), 1, 0, &kCount, 0, 0, 0, 0, &command));
    return command;
  }
  void finalize(void* commands) { returns(call("clFinalizeCommandBufferKHR", commands)); }
  cl_int enqueue_recorded(void* commands) {
    return call("clEnqueueCommandBufferKHR", 0, 0, commands, 0, 0, 0);
  }
  void release(void* commands) { returns(call("clReleaseCommandBufferKHR", commands)); }

  cl_int update(void* commands, const std::vector<void*>& launches, cl_mem out) {
    const cl_mutable_dispatch_arg_khr argument{0, sizeof out, &out};
    struct Config {
      void* command;
      cl_uint counts[4];
      const void* lists[6];
    };
    std::deque<Config> configs;
    std::vector<const Config*> addresses;
    addresses.reserve(launches.size());
    for (void* command : launches)
      addresses.push_back(&configs.emplace_back(Config{command, {1}, {&argument}}));
    const std::vector<cl_uint> types(launches.size());
    return call("clUpdateMutableCommandsKHR", commands, launches.size(), types.data(), addresses.data());
  }

  void* device_memory(cl_context in, size_t size = kBytes) {
    return call<void*>("clDeviceMemAllocINTEL", in, device()(), 0, size, 0, 0);
  }
  cl_int free_memory(void* memory) { return call("clMemBlockingFreeINTEL", context()(), memory); }

  cl::Buffer buffer_with(const char* key, cl_ulong value) {
    const cl_mem_properties properties[] = {
        static_cast<cl_ulong>(api::constant_value("mem_properties", key).value()), value, 0};
    return cl::Buffer(clCreateBufferWithProperties(context()(), properties, 0, kBytes, nullptr, nullptr));
  }
  cl::Buffer external_buffer() {
    const int file = memfd_create("data", 0);
    returns(ftruncate(file, kBytes));
    return buffer_with("EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR", file);
  }
};

class Right : public WithExtensions {
  Axis<void (Right::*)()> body{this,
                               "body",
                               {{"kept_alive", &Right::kept_alive},
                                {"retained_again", &Right::retained_again},
                                {"updated", &Right::updated},
                                {"usm", &Right::usm},
                                {"shared_target", &Right::shared_target},
                                {"recorded_read", &Right::recorded_read},
                                {"vendor", &Right::vendor},
                                {"vendor_recorded", &Right::vendor_recorded}}};

  void run() override { (this->**body)(); }

  void run_and_release(void* commands) {
    returns(enqueue_recorded(commands));
    queue().finish();
    release(commands);
  }

  void kept_alive() {
    const auto values = random_values<cl_uint>(kCount);
    const auto out = poisoned_buffer<cl_uint>(kCount);
    cl_mem in = clCreateBuffer(context()(), CL_MEM_COPY_HOST_PTR, kBytes, const_cast<cl_uint*>(values.data()),
                               nullptr);
    void* commands = command_buffer();
    cl_uint point = 0;
    returns(call("clCommandCopyBufferKHR", commands, 0, 0, in, out(), 0, 0, kBytes, 0, 0, &point, 0));
    returns(call("clCommandBarrierWithWaitListKHR", commands, 0, 0, 1, &point, 0, 0));
    returns(clReleaseMemObject(in));
    finalize(commands);
    run_and_release(commands);
    expect_equal(read(out), values);
  }

  void retained_again() {
    cl_mem out = clCreateBuffer(context()(), 0, kBytes, nullptr, nullptr);
    void* commands = command_buffer();
    returns(call("clCommandFillBufferKHR", commands, 0, 0, out, "x", 1, 0, kBytes, 0, 0, 0, 0));
    returns(clReleaseMemObject(out));
    expect(clRetainMemObject(out) == CL_SUCCESS);
    returns(clReleaseMemObject(out));
    release(commands);
  }

  // The first argument is gone by the time that the commands run.
  void updated() {
    const auto out = poisoned_buffer<cl_uint>(kCount);
    void* commands = command_buffer();
    {
      const cl::Buffer first(context(), CL_MEM_READ_WRITE, kBytes);
      const std::vector launches{record_launch(commands, setter(), first),
                                 record_launch(commands, setter(), first)};
      finalize(commands);
      returns(update(commands, launches, out()));
    }
    run_and_release(commands);
    expect_all(read(out), 7U);
  }

  void usm() {
    const auto values = random_values<cl_uint>(kCount);
    auto& got = hold(poisoned<cl_uint>(kCount));
    void* memory = device_memory(context()());
    returns(call("clEnqueueMemcpyINTEL", queue()(), CL_TRUE, memory, values.data(), kBytes, 0, 0, 0));
    returns(call("clEnqueueMemcpyINTEL", queue()(), CL_FALSE, got.data(), memory, kBytes, 0, 0, 0));
    queue().finish();
    returns(free_memory(memory));
    expect_equal(got, values);
  }

  void shared_target() {
    const auto values = random_bytes(kBytes);
    auto* memory = call<uint8_t*>("clSharedMemAllocINTEL", context()(), device()(), 0, kBytes, 0, 0);
    expect(reinterpret_cast<uintptr_t>(memory) % sizeof(cl_long16) == 0);
    returns(call("clEnqueueMemcpyINTEL", queue()(), CL_TRUE, memory, values.data(), kBytes, 0, 0, 0));
    const Bytes got(memory, memory + kBytes);
    returns(free_memory(memory));
    expect_equal(got, values);
  }

  void recorded_read() {
    const auto values = random_values<cl_uint>(kCount);
    auto& got = hold(poisoned<cl_uint>(kCount));
    void* commands = command_buffer();
    returns(call("clCommandSVMMemcpyKHR", commands, 0, 0, got.data(), values.data(), kBytes, 0, 0, 0, 0));
    finalize(commands);
    run_and_release(commands);
    expect_equal(got, values);
  }

  void vendor() {
    const auto values = random_values<cl_uint>(kCount);
    auto& got = hold(poisoned<cl_uint>(kCount));
    const auto in = buffer_from(values);
    const auto out = poisoned_buffer<cl_uint>(kCount);
    cl::Event done;
    returns(call("clMirrorACME", in(), out(), kBytes, got.data(), queue()(), 0, 0, &done()));
    done.wait();
    expect_equal(got, values);
    expect_equal(read(out), values);
  }

  void vendor_recorded() {
    const auto values = random_values<cl_uint>(kCount);
    const auto in = buffer_from(values);
    const auto out = poisoned_buffer<cl_uint>(kCount);
    void* commands = command_buffer();
    cl_uint point = 0;
    returns(call("clJotACME", in(), out(), kBytes, commands, 0, 0, &point, 0));
    returns(call("clCommandBarrierWithWaitListKHR", commands, 0, 0, 1, &point, 0, 0));
    finalize(commands);
    run_and_release(commands);
    expect_equal(read(out), values);
  }
};
OCLTST_TEST(Right);

// Each throws unless check stops the calls that it should, with the right error.
class Wrong : public WithExtensions {
  Axis<void (Wrong::*)()> body{this,
                               "body",
                               {{"leaks", &Wrong::leaks},
                                {"stale_handles", &Wrong::stale_handles},
                                {"recorded_argument", &Wrong::recorded_argument},
                                {"update", &Wrong::stale_update},
                                {"remapped", &Wrong::remapped},
                                {"stale_usm", &Wrong::stale_usm},
                                {"device_address", &Wrong::device_address},
                                {"context", &Wrong::other_context},
                                {"external", &Wrong::external},
                                {"vendor", &Wrong::vendor}}};

  void run() override {
    expect(true);
    (this->**body)();
    queue().finish();
  }

  cl::Buffer plain_buffer() { return {context(), CL_MEM_READ_WRITE, kBytes}; }
  void* semaphore(cl_context in) { return call<void*>("clCreateSemaphoreWithPropertiesKHR", in, 0, 0); }
  cl_int signal(void* which) {
    return call("clEnqueueSignalSemaphoresKHR", queue()(), 1, &which, 0, 0, 0, 0);
  }

  void leaks() {
    record_launch(command_buffer(), setter(), plain_buffer());
    semaphore(context()());
    device_memory(context()());
    call<void*>("clSVMAllocWithPropertiesKHR", context()(), 0, 0, kBytes, 0);
  }

  void stale_handles() {
    void* commands = command_buffer();
    release(commands);
    returns(enqueue_recorded(commands), "INVALID_COMMAND_BUFFER_KHR");
    void* gone = semaphore(context()());
    returns(call("clReleaseSemaphoreKHR", gone));
    returns(call("clReleaseSemaphoreKHR", gone), "INVALID_SEMAPHORE_KHR");
  }

  void recorded_argument() {
    void* commands = command_buffer();
    record_launch(commands, setter(), plain_buffer());
    finalize(commands);
    returns(enqueue_recorded(commands), CL_INVALID_OPERATION);
    release(commands);
  }

  void stale_update() {
    const cl::Buffer out = plain_buffer();
    void* earlier = command_buffer();
    void* stale = record_launch(earlier, setter(), out);
    void* commands = command_buffer();
    void* command = record_launch(commands, setter(), out);
    finalize(commands);
    release(earlier);
    cl_mem gone = plain_buffer()();
    returns(update(commands, {command}, gone), CL_INVALID_MEM_OBJECT);
    returns(update(commands, {stale}, out()), "INVALID_MUTABLE_COMMAND_KHR");
    release(commands);
  }

  void remapped() {
    void* commands = command_buffer();
    void* command = record_launch(commands, setter(), plain_buffer());
    finalize(commands);
    void* copied = nullptr;
    void* copy = call<void*>("clRemapCommandBufferKHR", commands, 0, 1, &queue()(), 1, &command, &copied, 0);
    release(commands);
    returns(enqueue_recorded(copy), CL_INVALID_OPERATION);
    returns(call("clDiscardACME", copy));
    returns(call("clDiscardACME", commands), CL_INVALID_VALUE);
    const cl::Buffer out = plain_buffer();
    void* other = command_buffer();
    returns(update(other, {copied}, out()), "INVALID_MUTABLE_COMMAND_KHR");
    release(other);
  }

  void stale_usm() {
    constexpr size_t size = 64 << 20;  // So large that the system gets it back.
    const cl::Kernel set = setter();
    auto* memory = static_cast<char*>(device_memory(context()(), size));
    returns(call("clSetKernelArgMemPointerINTEL", set(), 0, memory + kBytes));
    returns(free_memory(memory));
    char byte = 0;
    returns(call("clEnqueueMemcpyINTEL", queue()(), CL_TRUE, &byte, memory, 1, 0, 0, 0), CL_INVALID_VALUE);
    returns(run_once(set), CL_INVALID_KERNEL_ARGS);
    returns(call("clSetKernelArgMemPointerINTEL", set(), 0, memory), CL_INVALID_ARG_VALUE);
    returns(clSetKernelExecInfo(set(), CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL, sizeof memory, &memory),
            CL_INVALID_VALUE);
    returns(free_memory(memory), CL_INVALID_VALUE);
  }

  void device_address() {
    const cl::Kernel set = setter();
    {
      const cl::Buffer buffer = buffer_with("MEM_DEVICE_PRIVATE_ADDRESS_EXT", CL_TRUE);
      cl_ulong address = 0;
      returns(clGetMemObjectInfo(buffer(), api::constant_value("mem_info", "MEM_DEVICE_ADDRESS_EXT").value(),
                                 sizeof address, &address, nullptr));
      returns(call("clSetKernelArgDevicePointerEXT", set(), 0, address + kBytes / 2));
    }
    returns(run_once(set), CL_INVALID_KERNEL_ARGS);
  }

  void other_context() {
    const cl::Context other(device());
    void* foreign = semaphore(other());
    signal(foreign);
    returns(call("clReleaseSemaphoreKHR", foreign));
    void* memory = device_memory(other());
    char byte = 0;
    call("clEnqueueMemcpyINTEL", queue()(), CL_TRUE, &byte, memory, 1, 0, 0, 0);
    returns(call("clMemFreeINTEL", other(), memory));
  }

  void external() {
    const cl::Buffer buffer = external_buffer();
    void* commands = command_buffer();
    record_launch(commands, setter(), buffer);
    finalize(commands);
    returns(call("clEnqueueAcquireExternalMemObjectsKHR", queue()(), 1, &buffer(), 0, 0, 0));
    returns(enqueue_recorded(commands));
    returns(call("clEnqueueReleaseExternalMemObjectsKHR", queue()(), 1, &buffer(), 0, 0, 0));
    returns(enqueue_recorded(commands));
    queue().finish();
    release(commands);
  }

  void vendor() {
    auto& got = hold(poisoned<cl_uint>(kCount));
    const cl::Buffer out = plain_buffer();
    const cl::Buffer shared = external_buffer();
    returns(call("clMirrorACME", shared(), out(), kBytes, got.data(), queue()(), 0, 0, 0));
    void* commands = command_buffer();
    returns(call("clJotACME", shared(), out(), kBytes, commands, 0, 0, 0, 0));
    finalize(commands);
    returns(enqueue_recorded(commands));
    queue().finish();
    release(commands);
    cl_mem gone = plain_buffer()();
    returns(call("clMirrorACME", gone, out(), kBytes, got.data(), queue()(), 0, 0, 0), CL_INVALID_MEM_OBJECT);
  }
};
OCLTST_TEST(Wrong);

}  // namespace
