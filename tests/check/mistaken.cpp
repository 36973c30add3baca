// One kind of mistake a scenario.
#include <cstdint>

#include "program.hpp"

namespace {

void leaks(Session& session) {
  expect(clReleaseMemObject(session.buffer()));
  session.buffer();
  cl_event event = nullptr;
  expect(clEnqueueMarkerWithWaitList(session.queue, 0, nullptr, &event));
  expect(clRetainEvent(event));
  clSVMAlloc(session.context, CL_MEM_READ_WRITE, 64, 0);
}

void many_leaks(Session& session) {
  for (int i = 0; i < 1000; ++i) session.buffer();
}

void leaked_link(Session& session) {
  cl_int error = CL_SUCCESS;
  clLinkProgram(session.context, 0, nullptr, nullptr, 0, nullptr, nullptr, nullptr, &error);
}

void stale_handles(Session& session) {
  cl_mem buffer = session.buffer();
  cl_event event = clCreateUserEvent(session.context, nullptr);
  expect(clReleaseMemObject(buffer));
  expect(clReleaseEvent(event));
  expect(session.read(buffer), CL_INVALID_MEM_OBJECT);
  expect(clEnqueueMarkerWithWaitList(session.queue, 1, &event, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  expect(clReleaseMemObject(buffer), CL_INVALID_MEM_OBJECT);
}

void stolen_reference(Session& session) {
  cl_mem whole = session.buffer();
  const cl_buffer_region region{0, 16};
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  expect(clReleaseMemObject(whole));
  expect(clReleaseMemObject(whole), CL_INVALID_MEM_OBJECT);
  expect(session.read(part));
  expect(clReleaseMemObject(part));
  expect(clRetainMemObject(whole), CL_INVALID_MEM_OBJECT);
}

void stale_argument(Session& session) {
  cl_kernel kernel = session.kernel("take");
  cl_mem buffer = session.buffer();
  expect(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  cl_kernel clone = clCloneKernel(kernel, nullptr);
  expect(clReleaseMemObject(buffer));
  expect(session.launch(clone), CL_INVALID_KERNEL_ARGS);
  expect(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), CL_INVALID_MEM_OBJECT);
  for (cl_kernel each : {kernel, clone}) expect(clReleaseKernel(each));
}

void stale_svm(Session& session) {
  // So large that it goes back to the system, or a device with system SVM might rightly use the address.
  auto* block = static_cast<char*>(clSVMAlloc(session.context, CL_MEM_READ_WRITE, 64 << 20, 0));
  void* twice[] = {block, block};
  expect(clEnqueueSVMFree(session.queue, 2, twice, nullptr, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
  clSVMFree(session.context, block);
  expect(clEnqueueSVMMemFill(session.queue, block + 8, "x", 1, 8, 0, nullptr, nullptr), CL_INVALID_VALUE);
  clSVMFree(session.context, block);
}

void open_map(Session& session) {
  cl_mem buffer = session.buffer();
  void* first = session.map(buffer);
  session.map(buffer);
  expect(clEnqueueUnmapMemObject(session.queue, buffer, first, 0, nullptr, nullptr));
  expect(clReleaseMemObject(buffer));
}

void refused_context(Session& session) {
  const Session other;
  cl_mem buffer = other.buffer();
  expect(session.read(buffer), CL_INVALID_CONTEXT);
  expect(clReleaseMemObject(buffer));
}

void fences(Session& session) {
  const Session other;
  uintptr_t made[3] = {0, 0, 7};
  expect(session.vendor<cl_int>("clCreateFencesACME", session.context, size_t{3}, &made[0], nullptr));
  expect(session.vendor<cl_int>("clEnqueueSignalACME", other.queue, made[0]));
  expect(session.vendor<cl_int>("clReleaseFenceACME", made[0]));
  expect(session.vendor<cl_int>("clEnqueueSignalACME", session.queue, made[0]), -9000);
}

}  // namespace

const Scenarios mistaken_scenarios = {{"leaks", leaks},
                                      {"many_leaks", many_leaks},
                                      {"leaked_link", leaked_link},
                                      {"stale_handles", stale_handles},
                                      {"stolen_reference", stolen_reference},
                                      {"stale_argument", stale_argument},
                                      {"stale_svm", stale_svm},
                                      {"open_map", open_map},
                                      {"refused_context", refused_context},
                                      {"fences", fences}};
