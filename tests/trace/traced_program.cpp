// An ordinary OpenCL program, for the tests and the benchmark of tracing.
//   traced_program SCENARIO [NUMBER...]
#include <CL/cl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace {

std::vector<size_t> numbers;
cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;

const char* source =
    R"(// A source that is long enough to be stored once, however many programs are made from it.
kernel void add(global int* values, int amount) { values[get_global_id(0)] += amount; }
)";

cl_program build() {
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  clBuildProgram(program, 1, &device, "-DUNUSED", nullptr, nullptr);
  return program;
}

cl_mem make_buffer() { return clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr); }

void compute() {
  cl_program program = build();
  cl_kernel kernel = nullptr;
  clCreateKernelsInProgram(program, 1, &kernel, nullptr);
  clReleaseMemObject(make_buffer());
  cl_int values[16] = {1, 2, 3};
  cl_mem buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof values, values, nullptr);
  const auto amount = static_cast<cl_int>(numbers.empty() ? 5 : numbers[0]);
  clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  clSetKernelArg(kernel, 1, sizeof amount, &amount);
  const size_t size = 16;
  clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &size, nullptr, 0, nullptr, nullptr);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, nullptr, nullptr);
  std::printf("%d %d\n", values[0], values[2]);
  clCreateBuffer(context, CL_MEM_READ_WRITE, 0, nullptr, nullptr);
  clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}

// Only for use under the check wrapper, which keeps the released event from the driver.
void use_a_stale_event() {
  compute();
  cl_event event = clCreateUserEvent(context, nullptr);
  clSetUserEventStatus(event, CL_COMPLETE);
  clReleaseEvent(event);
  cl_ulong end = 0;
  std::printf("%d\n", clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr));
}

// Prints all by which a program could tell that its commands are being timed.
void look_at(cl_command_queue looked_at) {
  cl_queue_properties list[8] = {};
  size_t size = 0;
  const cl_int fits = clGetCommandQueueInfo(looked_at, CL_QUEUE_PROPERTIES_ARRAY, 0, nullptr, &size);
  const cl_int status =
      clGetCommandQueueInfo(looked_at, CL_QUEUE_PROPERTIES_ARRAY, sizeof list, list, nullptr);
  cl_bitfield flags = 0;
  clGetCommandQueueInfo(looked_at, CL_QUEUE_PROPERTIES, sizeof flags, &flags, nullptr);
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event event = nullptr;
  clEnqueueMarkerWithWaitList(looked_at, 1, &gate, &event);
  cl_uint references = 0;
  clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof references, &references, nullptr);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(looked_at);
  cl_ulong end = 0;
  const cl_int profiled = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr);
  std::printf("list %d %d %zu %lu %lu, flags %lu, references %u, profiling %d %d\n", fits, status, size,
              list[0], list[1], flags, references, profiled, static_cast<int>(end != 0));
}

void look() {
  look_at(queue);
  for (const cl_queue_properties flags :
       {0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_PROFILING_ENABLE}) {
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, flags, 0};
    look_at(clCreateCommandQueueWithProperties(context, device, list, nullptr));
  }
}

// The driver refuses each of these before it reads the memory.
void misuse() {
  auto* pages = static_cast<char*>(mmap(nullptr, 8192, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(pages + 4096, 4096, PROT_NONE);
  const auto* last = reinterpret_cast<size_t*>(pages + 4096) - 1;
  std::printf("%d ", clSetKernelArg(nullptr, 0, SIZE_MAX, last));
  std::printf("%d ", clEnqueueNDRangeKernel(nullptr, nullptr, UINT32_MAX, last + 1, last, nullptr, 0, nullptr,
                                            nullptr));
  std::printf("%d ", clBuildProgram(nullptr, 0, nullptr, pages + 4096, nullptr, nullptr));
  std::printf("%d ", clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, nullptr));
  std::printf("%d\n",
              clBuildProgram(nullptr, 0, nullptr, "\x1b[2J \"\xff\xc2\x9b \xc3\xa9", nullptr, nullptr));
}

void callbacks() {
  static std::atomic<bool> was_called;
  cl_event event = clCreateUserEvent(context, nullptr);
  const auto on_complete = [](cl_event, cl_int, void* buffer) {
    clReleaseMemObject(static_cast<cl_mem>(buffer));
    was_called = true;
    was_called.notify_all();
  };
  cl_mem buffer = make_buffer();
  clSetMemObjectDestructorCallback(buffer, [](cl_mem, void*) { std::puts("destroyed"); }, nullptr);
  clSetEventCallback(event, CL_COMPLETE, on_complete, buffer);
  clSetUserEventStatus(event, CL_COMPLETE);
  was_called.wait(false);
  clReleaseEvent(event);
}

void die_in_a_call() {
  std::signal(SIGSEGV, SIG_DFL);  // The driver's compiler has a handler, which returns.
  cl_mem buffer = make_buffer();
  clSetMemObjectDestructorCallback(
      buffer, [](cl_mem, void*) { raise(static_cast<int>(numbers.at(0))); }, nullptr);
  clReleaseMemObject(buffer);
}

void fork_a_child() {
  if (fork() == 0) {
    clRetainDevice(device);
    _exit(0);
  }
  wait(nullptr);
  clFlush(queue);
}

void many_programs() {
  for (int count = 0; count < 100; ++count) {
    clReleaseProgram(clCreateProgramWithSource(context, 1, &source, nullptr, nullptr));
  }
}

void call_vendor() {
  struct Link {
    cl_uint count;
    const cl_uint* values;
    cl_mem buffer;
    const Link* next;
  };
  using Chain = cl_int(cl_mem, const Link*);
  void* address = clGetExtensionFunctionAddressForPlatform(platform, "clChainACME");
  cl_mem first = make_buffer();
  const cl_uint values[] = {7, 8};
  const Link endless{2, values, make_buffer(), &endless};
  std::printf("%d\n", reinterpret_cast<Chain*>(address)(first, &endless));
}

// Threads that each do something else, started in the order that the first number's bit says.
void race() {
  for (const size_t turn : {0, 1}) {
    std::thread([is_first = turn == numbers.at(0)] {
      cl_mem buffer = make_buffer();
      if (is_first) clRetainMemObject(buffer);
      clReleaseMemObject(buffer);
    }).join();
  }
}

// calls COUNT THREADS    Prints the processor time of one call, in nanoseconds.
void time_calls() {
  cl_program program = build();
  const size_t each = numbers.at(0) / numbers.at(1);
  const std::clock_t start = std::clock();
  std::vector<std::jthread> threads(numbers[1]);
  for (std::jthread& thread : threads) {
    thread = std::jthread([each, kernel = clCreateKernel(program, "add", nullptr)] {
      for (cl_int value = 0; value < static_cast<cl_int>(each); ++value)
        clSetKernelArg(kernel, 1, sizeof value, &value);
    });
  }
  threads.clear();
  std::printf("%f\n", 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
                          static_cast<double>(numbers[0]));
}

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string, void (*)()> scenarios = {
      {"compute", compute},   {"look", look},         {"misuse", misuse},          {"callbacks", callbacks},
      {"die", die_in_a_call}, {"fork", fork_a_child}, {"programs", many_programs}, {"vendor", call_vendor},
      {"race", race},         {"calls", time_calls},  {"stale", use_a_stale_event}};
  for (int index = 2; index < count; ++index) numbers.push_back(std::stoul(arguments[index]));
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_device_type type = 0;
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              reinterpret_cast<cl_context_properties>(platform), 0};
  context = clCreateContext(properties, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
  scenarios.at(arguments[1])();
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}
