// Binary semaphores. The n-th wait follows the n-th signal, through a user event.
#include <mutex>
#include <span>
#include <vector>

#include "layer.hpp"

namespace modern {
namespace {

struct Semaphore : Counted {
  cl_context context;
  std::mutex mutex;
  std::vector<cl_event> gates;
  size_t signals = 0;
  size_t waits = 0;

  cl_event next_gate(size_t Semaphore::* count) {
    const std::lock_guard lock(mutex);
    if (this->*count == gates.size()) gates.push_back(driver().clCreateUserEvent(context, nullptr));
    return gates[(this->*count)++];
  }
};

cl_int enqueue_signal(cl_command_queue queue, cl_uint count, Semaphore* const* semaphores, void* /*payloads*/,
                      cl_uint waits, const cl_event* awaited, cl_event* event) {
  cl_event marker = nullptr;
  if (const cl_int error = driver().clEnqueueMarkerWithWaitList(queue, waits, awaited, &marker)) return error;
  for (Semaphore* semaphore : std::span(semaphores, count)) {
    const auto open = [](cl_event, cl_int, void* gate) {
      driver().clSetUserEventStatus(static_cast<cl_event>(gate), CL_COMPLETE);
    };
    driver().clSetEventCallback(marker, CL_COMPLETE, open, semaphore->next_gate(&Semaphore::signals));
  }
  if (!event) return driver().clReleaseEvent(marker);
  *event = marker;
  return CL_SUCCESS;
}

cl_int enqueue_wait(cl_command_queue queue, cl_uint count, Semaphore* const* semaphores, void* /*payloads*/,
                    cl_uint waits, const cl_event* awaited, cl_event* event) {
  std::vector<cl_event> all(awaited, awaited + waits);
  for (Semaphore* semaphore : std::span(semaphores, count))
    all.push_back(semaphore->next_gate(&Semaphore::waits));
  return driver().clEnqueueMarkerWithWaitList(queue, all.size(), all.data(), event);
}

}  // namespace

void add_semaphores(Functions& functions) {
  add(functions, "clCreateSemaphoreWithPropertiesKHR",
      [](cl_context context, void*, cl_int* error) { return made(new Semaphore{{}, context}, error); });
  add(functions, "clRetainSemaphoreKHR", retain);
  add(functions, "clReleaseSemaphoreKHR", release);
  add(functions, "clEnqueueSignalSemaphoresKHR", enqueue_signal);
  add(functions, "clEnqueueWaitSemaphoresKHR", enqueue_wait);
}

}  // namespace modern
