// Correct programs that a checker could blame, disturb or hang.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>
#include <mutex>
#include <thread>

#include "session.hpp"

namespace {

template <typename Answer, typename Query, typename Handle>
Answer answer(Query query, Handle handle, cl_uint question) {
  Answer value{};
  ok(query(handle, question, sizeof value, &value, nullptr));
  return value;
}

// A driver drops its own references a little after a command is complete.
void let_driver_settle() { std::this_thread::sleep_for(std::chrono::milliseconds(100)); }

void show_queries(Session& s) {
  cl_command_queue timed = s.new_queue(CL_QUEUE_PROFILING_ENABLE);
  alignas(4096) static int host[1024];
  cl_mem lent = s.unwritten(CL_MEM_USE_HOST_PTR, host);
  cl_mem part = s.part(lent, 1024, 1024);
  cl_mem addresses = s.numbers();
  cl_kernel kernel =
      s.kernel("kernel void k(global int* out, global int* a) { out[0] = (size_t)out % 128; a[0] += 1; }",
               addresses, part);
  cl_event* launched = s.event();
  cl_event* written = s.event();
  const int value = 3;
  s.launch(kernel, {.queue = timed, .items = 1, .event = launched});
  ok(clEnqueueWriteBuffer(timed, addresses, CL_FALSE, 4, sizeof value, &value, 0, nullptr, written));
  ok(clFlush(timed));
  let_driver_settle();
  s.show(answer<cl_uint>(clGetEventInfo, *written, CL_EVENT_REFERENCE_COUNT));
  ok(clFinish(timed));
  s.show(answer<cl_uint>(clGetEventInfo, *launched, CL_EVENT_COMMAND_TYPE));
  s.show(answer<cl_command_queue>(clGetEventInfo, *launched, CL_EVENT_COMMAND_QUEUE) == timed);
  s.show(answer<cl_ulong>(clGetEventProfilingInfo, *launched, CL_PROFILING_COMMAND_END) >=
         answer<cl_ulong>(clGetEventProfilingInfo, *launched, CL_PROFILING_COMMAND_START));
  for (cl_mem memory : {lent, part}) {
    s.show(answer<size_t>(clGetMemObjectInfo, memory, CL_MEM_SIZE));
    s.show(answer<size_t>(clGetMemObjectInfo, memory, CL_MEM_OFFSET));
    s.show(answer<cl_mem>(clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT) != nullptr);
    s.show(answer<int*>(clGetMemObjectInfo, memory, CL_MEM_HOST_PTR) - host);
    s.show(answer<cl_uint>(clGetMemObjectInfo, memory, CL_MEM_REFERENCE_COUNT));
  }
  s.show(answer<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_REFERENCE_COUNT));
  // The session has released the program, whose handle a driver may refuse.
  cl_uint references = 0;
  clGetProgramInfo(answer<cl_program>(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM), CL_PROGRAM_REFERENCE_COUNT,
                   sizeof references, &references, nullptr);
  s.show(references);
  s.show(addresses);
  s.show(lent);
  // PoCL keeps the last event of each buffer, and so its queue.
  s.fill(part, 0, {.items = 1});
  ok(clFinish(s.queue));
  let_driver_settle();
  s.show(answer<cl_uint>(clGetContextInfo, s.context, CL_CONTEXT_REFERENCE_COUNT));
}

void destroy_context(Session& outer) {
  static std::atomic<bool> is_gone;
  is_gone = false;
  {
    Session s(false, outer.count);
    ok(clSetContextDestructorCallback(s.context, [](cl_context, void*) { is_gone = true; }, nullptr));
    s.launch(s.kernel(increments, s.numbers()));
  }
  for (int turn = 0; turn < 20 && !is_gone; ++turn) let_driver_settle();
  outer.show(is_gone);
}

void launch_in_callback(Session& s) {
  struct Job {
    Session& session;
    cl_kernel kernel;
    std::atomic<bool> is_done = false;
  };
  cl_mem a = s.numbers();
  Job job{s, s.kernel(increments, a)};
  cl_event gate = s.gate();
  const auto launch = [](cl_event, cl_int, void* data) {
    auto& given = *static_cast<Job*>(data);
    given.session.launch(given.kernel);
    given.is_done = true;
  };
  ok(clSetEventCallback(gate, CL_COMPLETE, launch, &job));
  ok(clSetUserEventStatus(gate, CL_COMPLETE));
  while (!job.is_done) std::this_thread::yield();
  s.show(a);
}

// The launch follows a native kernel that waits for the host.
void launch_behind_host_code(Session& s) {
  if ((answer<cl_bitfield>(clGetDeviceInfo, s.device, CL_DEVICE_EXECUTION_CAPABILITIES) &
       CL_EXEC_NATIVE_KERNEL) == 0)
    throw Lacking{"native kernels"};
  static std::mutex mutex;
  cl_mem a = s.numbers();
  cl_kernel kernel = s.kernel(increments, a);
  int unused = 0;
  std::unique_lock lock(mutex);
  ok(clEnqueueNativeKernel(
      s.queue, [](void*) { const std::lock_guard turn(mutex); }, &unused, sizeof unused, 0, nullptr, nullptr,
      0, nullptr, nullptr));
  s.launch(kernel);
  lock.unlock();
  s.show(a);
}

void run_command_buffer(Session& s) {
  if (!s.has_extension("cl_khr_command_buffer")) throw Lacking{"command buffers"};
  cl_mem terms = s.unwritten();
  cl_mem sums = s.numbers();
  const size_t group = 1;
  void* const commands =
      s.extension<void*>("clCreateCommandBufferKHR", cl_uint{1}, &s.queue, nullptr, nullptr);
  ok(s.extension<cl_int>("clCommandNDRangeKernelKHR", commands, nullptr, nullptr, s.kernel(sets, terms, 0, 7),
                         cl_uint{1}, nullptr, &s.count, &group, cl_uint{0}, nullptr, nullptr, nullptr));
  ok(s.extension<cl_int>("clFinalizeCommandBufferKHR", commands));
  ok(s.extension<cl_int>("clEnqueueCommandBufferKHR", cl_uint{0}, nullptr, commands, cl_uint{0}, nullptr,
                         nullptr));
  s.launch(s.kernel(adds, sums, terms, 0));
  s.show(sums);
  ok(s.extension<cl_int>("clReleaseCommandBufferKHR", commands));
}

// Each has a queue and a part of one buffer.
void run_threads(Session& s) {
  cl_mem whole = s.numbers();
  std::vector<std::jthread> threads;
  for (size_t index = 0; index < 3; ++index) {
    cl_mem part = s.part(whole, index * 1024, 1024);
    threads.emplace_back([&s, part, queue = s.new_queue(), kernel = s.kernel(increments, part)] {
      for (int turn = 0; turn < 10; ++turn) {
        s.fill(part, turn, {.queue = queue, .items = 128});
        s.launch(kernel, {.queue = queue, .items = 256});
      }
    });
  }
  threads.clear();
  s.show(whole);
}

}  // namespace

Scenarios harmless_scenarios() {
  return {
      {"queries", show_queries},
      {"destructor", destroy_context},
      {"in_callback", launch_in_callback},
      {"behind_host_code", launch_behind_host_code},
      {"command_buffer", run_command_buffer},
      {"threads", run_threads},
      {"aliases",
       [](Session& s) {
         cl_mem a = s.unwritten();
         s.launch(
             s.kernel(
                 "kernel void k(global int* whole, global int* part) { whole[256 + I] = I; part[I] += 1; }",
                 a, s.part(a, 1024, 1024)),
             {.items = 256});
         s.show(s.read(a)[300]);
       }},
      {"read_back",
       [](Session& s) {
         cl_mem a = s.unwritten();
         cl_mem b = s.unwritten();
         cl_event gate = s.gate();
         ok(clEnqueueWriteBuffer(s.queue, a, CL_FALSE, 0, s.size, s.host.data(), 1, &gate, nullptr));
         s.fill(a, 9, {.items = 5});
         ok(clEnqueueReadBuffer(s.queue, a, CL_FALSE, 0, s.size, s.host.data(), 0, nullptr, nullptr));
         ok(clEnqueueWriteBuffer(s.queue, b, CL_FALSE, 0, s.size, s.host.data(), 0, nullptr, nullptr));
         ok(clSetUserEventStatus(gate, CL_COMPLETE));
         s.show(b);
       }},
      {"freed_source",
       [](Session& s) {
         const Pointer kept = s.svm();
         void* source = clSVMAlloc(s.context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, s.size, 0);
         if (!source) throw Lacking{"fine-grained SVM"};
         std::memcpy(source, s.host.data(), s.size);
         ok(clEnqueueSVMMemcpy(s.queue, CL_FALSE, kept.address, source, s.size, 0, nullptr, nullptr));
         ok(clEnqueueSVMFree(s.queue, 1, &source, nullptr, nullptr, 0, nullptr, nullptr));
         s.show(kept);
       }},
      {"print_from_binary",
       [](Session& s) {
         s.loads_binaries = true;
         cl_mem a = s.numbers();
         s.launch(s.kernel(R"(kernel void k(global int* a) { printf("once %d\n", a[5]); })", a),
                  {.items = 1});
         s.show(a);
       }},
      {"no_host_access",
       [](Session& s) {
         cl_mem hidden = s.unwritten(CL_MEM_HOST_NO_ACCESS);
         cl_mem sums = s.numbers();
         s.launch(s.kernel(sets, hidden, 0, 0));
         s.launch(s.kernel(adds, sums, hidden, 0));
         s.show(sums);
       }},
      {"behind_gate",
       [](Session& s) {
         cl_mem terms = s.unwritten();
         cl_mem sums = s.numbers();
         cl_event gate = s.gate();
         cl_command_queue unordered = s.new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
         s.launch(s.kernel(sets, terms, 0, 7), {.queue = unordered, .after = gate});
         ok(clSetUserEventStatus(gate, CL_COMPLETE));
         ok(clFinish(unordered));
         s.launch(s.kernel(adds, sums, terms, 0));
         s.show(sums);
       }},
      {"stored_pointer",
       [](Session& s) {
         const Pointer list = s.svm();
         ok(clEnqueueSVMMap(s.queue, CL_TRUE, CL_MAP_WRITE, list.address, s.size, 0, nullptr, nullptr));
         std::ranges::copy(s.host, list.address);
         const int* const next = list.address + 10;
         std::memcpy(list.address, &next, sizeof next);
         ok(clEnqueueSVMUnmap(s.queue, list.address, 0, nullptr, nullptr));
         s.launch(
             s.kernel("kernel void k(global ulong* list) { *(global int*)list[0] += 1; list[0] = 0; }", list),
             {.items = 1});
         s.show(list);
       }},
  };
}
