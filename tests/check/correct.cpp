// What a correct program may do, and a plain count of references would take for a mistake.
#include <thread>
#include <vector>

#include "program.hpp"

namespace {

template <typename Answer, typename Handle>
Answer ask(cl_int (*query)(Handle, cl_uint, size_t, void*, size_t*), Handle handle, cl_uint name) {
  Answer answer{};
  expect(query(handle, name, sizeof answer, &answer, nullptr));
  return answer;
}

void parents(Session& session) {
  cl_context context = clCreateContext(nullptr, 1, &session.device, nullptr, nullptr, nullptr);
  cl_mem whole = clCreateBuffer(context, 0, 4096, nullptr, nullptr);
  const cl_buffer_region region{0, 16};
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  expect(clReleaseContext(context));
  expect(clReleaseMemObject(whole));
  ask<size_t>(clGetMemObjectInfo, ask<cl_mem>(clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT),
              CL_MEM_SIZE);
  expect(clRetainContext(ask<cl_context>(clGetMemObjectInfo, part, CL_MEM_CONTEXT)));
  expect(clReleaseMemObject(part));
  expect(clReleaseContext(context));
}

void queue_of_event(Session& session) {
  cl_command_queue queue = clCreateCommandQueue(session.context, session.device, 0, nullptr);
  cl_event gate = clCreateUserEvent(session.context, nullptr);
  cl_event event = nullptr;
  expect(clEnqueueMarkerWithWaitList(queue, 1, &gate, &event));
  expect(clReleaseCommandQueue(queue));
  expect(clFlush(ask<cl_command_queue>(clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE)));
  expect(clSetUserEventStatus(gate, CL_COMPLETE));
  expect(clWaitForEvents(1, &event));
  for (cl_event each : {gate, event}) expect(clReleaseEvent(each));
}

void kernels(Session& session) {
  cl_program program = session.program();
  cl_kernel made[3] = {nullptr, nullptr, reinterpret_cast<cl_kernel>(&session)};
  expect(clCreateKernelsInProgram(program, 3, made, nullptr));
  expect(clReleaseProgram(program));
  cl_kernel clone = clCloneKernel(made[0], nullptr);
  for (cl_kernel each : {made[0], made[1]}) expect(clReleaseKernel(each));
  ask<size_t>(clGetProgramInfo, ask<cl_program>(clGetKernelInfo, clone, CL_KERNEL_PROGRAM),
              CL_PROGRAM_NUM_KERNELS);
  expect(clReleaseKernel(clone));
}

void arguments(Session& session) {
  cl_kernel take = session.kernel("take");
  cl_kernel count = session.kernel("count");
  cl_mem buffer = session.buffer();
  expect(clSetKernelArg(take, 0, sizeof buffer, &buffer));
  expect(clSetKernelArg(count, 0, sizeof buffer, &buffer));  // Just a number.
  expect(clReleaseMemObject(buffer));
  expect(session.launch(count));
  expect(clSetKernelArg(count, 0, sizeof buffer, &buffer));
  expect(clSetKernelArg(take, 0, sizeof buffer, nullptr));
  expect(session.launch(take));
  for (cl_kernel each : {take, count}) expect(clReleaseKernel(each));
}

void devices(Session& session) {
  expect(clReleaseDevice(session.device));  // A root device has no count.
  const cl_device_partition_property one[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                              CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  cl_device_id part = nullptr;
  expect(clCreateSubDevices(session.device, one, 1, &part, nullptr));
  cl_context context = clCreateContext(nullptr, 1, &part, nullptr, nullptr, nullptr);
  expect(clReleaseDevice(part));
  ask<cl_uint>(clGetDeviceInfo, part, CL_DEVICE_MAX_COMPUTE_UNITS);
  expect(clReleaseContext(context));
}

void callbacks(Session& session) {
  cl_event gate = clCreateUserEvent(session.context, nullptr);
  cl_event event = nullptr;
  expect(clEnqueueMarkerWithWaitList(session.queue, 1, &gate, &event));
  const auto release_buffer = [](cl_event given, cl_int status, void* buffer) {
    expect(status, CL_COMPLETE);
    ask<cl_command_type>(clGetEventInfo, given, CL_EVENT_COMMAND_TYPE);
    expect(clReleaseMemObject(static_cast<cl_mem>(buffer)));
  };
  expect(clSetEventCallback(event, CL_COMPLETE, release_buffer, session.buffer()));
  expect(clReleaseEvent(event));
  expect(clSetUserEventStatus(gate, CL_COMPLETE));
  expect(clReleaseEvent(gate));
}

// The callback is still at work when the program ends.
void late_callback(Session& session) {
  cl_mem first = session.buffer();
  const auto release_later = [](cl_mem, void* second) {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    expect(clReleaseMemObject(static_cast<cl_mem>(second)));
  };
  expect(clSetMemObjectDestructorCallback(first, release_later, session.buffer()));
  std::thread(clReleaseMemObject, first).detach();
}

void maps(Session& session) {
  cl_mem buffer = session.buffer();
  for (void* address : {session.map(buffer), session.map(buffer)}) {
    expect(clEnqueueUnmapMemObject(session.queue, buffer, address, 0, nullptr, nullptr));
  }
  expect(clReleaseMemObject(buffer));
}

void svm(Session& session) {
  const auto allocate = [&] { return clSVMAlloc(session.context, CL_MEM_READ_WRITE, 64, 0); };
  void* mapped = allocate();
  expect(clEnqueueSVMMap(session.queue, CL_TRUE, CL_MAP_WRITE, mapped, 64, 0, nullptr, nullptr));
  clSVMFree(session.context, mapped);
  void* queued = allocate();
  expect(clEnqueueSVMFree(session.queue, 1, &queued, nullptr, nullptr, 0, nullptr, nullptr));
  void* by_callback = allocate();
  const auto free_it = [](cl_command_queue, cl_uint, void** pointers, void* context) {
    clSVMFree(static_cast<cl_context>(context), pointers[0]);
  };
  expect(clEnqueueSVMFree(session.queue, 1, &by_callback, free_it, session.context, 0, nullptr, nullptr));
}

// The driver gives one thread the addresses that another has just released.
void threads(Session& session) {
  std::vector<std::jthread> all(8);
  for (std::jthread& thread : all) {
    thread = std::jthread([&] {
      for (int i = 0; i < 2000; ++i) {
        expect(clRetainContext(session.context));
        expect(clReleaseMemObject(session.buffer()));
        expect(clReleaseContext(session.context));
      }
    });
  }
}

void null_handles(Session& session) {
  expect(clReleaseMemObject(nullptr), CL_INVALID_MEM_OBJECT);
  expect(session.read(nullptr), CL_INVALID_MEM_OBJECT);
  expect(clEnqueueMarkerWithWaitList(session.queue, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  expect(clCreateBuffer(session.context, 0, 0, nullptr, nullptr) == nullptr, true);
}

// Every release fails. The program tries one of them again.
void failed_release(Session& session) {
  cl_mem twice = session.buffer();
  for (cl_mem buffer : {session.buffer(), twice, twice})
    expect(clReleaseMemObject(buffer), CL_OUT_OF_RESOURCES);
}

void default_queues(Session& session) {
  const cl_queue_properties list[] = {
      CL_QUEUE_PROPERTIES,
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0};
  const auto create = [&] {
    return clCreateCommandQueueWithProperties(session.context, session.device, list, nullptr);
  };
  for (cl_command_queue queue : {create(), create()}) expect(clReleaseCommandQueue(queue));
}

void link_callback(Session& session) {
  const auto release = [](cl_program given, void*) {
    ask<cl_uint>(clGetProgramInfo, given, CL_PROGRAM_NUM_DEVICES);
    expect(clReleaseProgram(given));
  };
  cl_int error = CL_SUCCESS;
  clLinkProgram(session.context, 0, nullptr, nullptr, 0, nullptr, release, nullptr, &error);
}

void recycled(Session& session) {
  cl_mem buffer = session.buffer();
  expect(clReleaseMemObject(buffer));
  expect(
      session.vendor<cl_int>("clTouchACME", session.queue, session.vendor<cl_mem>("clRecycleACME", buffer)));
}

}  // namespace

const Scenarios correct_scenarios = {{"parents", parents},
                                     {"queue_of_event", queue_of_event},
                                     {"kernels", kernels},
                                     {"arguments", arguments},
                                     {"devices", devices},
                                     {"callbacks", callbacks},
                                     {"late_callback", late_callback},
                                     {"maps", maps},
                                     {"svm", svm},
                                     {"threads", threads},
                                     {"null_handles", null_handles},
                                     {"failed_release", failed_release},
                                     {"default_queues", default_queues},
                                     {"link_callback", link_callback},
                                     {"recycled", recycled}};
