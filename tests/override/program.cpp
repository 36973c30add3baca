// override_program CASE: does what programs do with binaries, queues and queries, and prints what it sees.
#include "../extensions/program.hpp"

#include <chrono>
#include <fstream>
#include <iterator>
#include <latch>
#include <map>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace {

const char* source = R"(kernel void put(global int* out) {
  *out = VALUE + 1;
#ifndef cl_khr_fp64
  *out = -__LINE__;
#endif
})";
const char* const options = "-DVALUE=40";

cl_program from_source(bool links) {
  cl_program made = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  require(made, "a program");
  if (!links) {
    OK(clBuildProgram(made, 1, &device, options, nullptr, nullptr));
    return made;
  }
  OK(clCompileProgram(made, 1, &device, options, 0, nullptr, nullptr, nullptr, nullptr));
  cl_program linked = clLinkProgram(context, 1, &device, "", 1, &made, nullptr, nullptr, nullptr);
  OK(clReleaseProgram(made));
  return linked;
}

std::string binary_of(cl_program built) {
  size_t size = 0;
  OK(clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
  std::string binary(size, '\0');
  char* start = binary.data();
  OK(clGetProgramInfo(built, CL_PROGRAM_BINARIES, sizeof start, &start, nullptr));
  return binary;
}

cl_program from_binary(const std::string& binary) {
  const size_t size = binary.size();
  const auto* start = reinterpret_cast<const unsigned char*>(binary.data());
  cl_int of_binary = 1;
  cl_int status = 1;
  cl_program made = clCreateProgramWithBinary(context, 1, &device, &size, &start, &of_binary, &status);
  require(status == of_binary && status == (made ? CL_SUCCESS : CL_INVALID_BINARY), "the binary's status");
  if (made) OK(clBuildProgram(made, 1, &device, "", nullptr, nullptr));
  return made;
}

void print_result(const char* origin, cl_program built) {
  require(built, "a program");
  cl_kernel kernel = clCreateKernel(built, "put", nullptr);
  cl_mem out = clCreateBuffer(context, 0, sizeof(int), nullptr, nullptr);
  const size_t items = 1;
  int value = 0;
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
  OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr));
  std::printf("%s %d\n", origin, value);
}

void use_cache(bool links, bool falls_back) {
  std::ifstream file("cache");
  const std::string cached(std::istreambuf_iterator<char>(file), {});
  cl_program loaded = cached.empty() ? nullptr : from_binary(cached);
  if (loaded || (!cached.empty() && !falls_back)) return print_result("binary", loaded);
  cl_program built = from_source(links);
  std::ofstream("cache") << binary_of(built);
  print_result("source", built);
}

cl_int status_of(cl_event event) {
  cl_int status = 0;
  OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr));
  return status;
}

cl_event enqueue_native(void (*function)(void*)) {
  cl_event event = nullptr;
  int unused = 0;
  OK(clEnqueueNativeKernel(queue, function, &unused, sizeof unused, 0, nullptr, nullptr, 0, nullptr, &event));
  return event;
}

cl_event enqueue_slow_command() {
  return enqueue_native([](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); });
}

void enqueue_around_gates() {
  require(status_of(enqueue_slow_command()) == CL_COMPLETE, "a finished command");
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event held = nullptr;
  OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, &held));
  OK(clEnqueueMarkerWithWaitList(queue, 0, nullptr, nullptr));
  cl_command_queue other = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  OK(clEnqueueMarkerWithWaitList(other, 1, &held, nullptr));
  cl_command_queue first =
      std::exchange(queue, clCreateCommandQueueWithProperties(context, device, nullptr, nullptr));
  require(status_of(enqueue_slow_command()) == CL_COMPLETE, "a finished command beside the gate");
  queue = first;

  // The callback's command cannot end before the call that enqueues it has returned.
  static std::latch enqueued(1);
  const auto enqueue = [](cl_event, cl_int, void*) {
    enqueue_native([](void*) { enqueued.wait(); });
    enqueued.count_down();
  };
  OK(clSetEventCallback(enqueue_slow_command(), CL_COMPLETE, enqueue, nullptr));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  enqueued.wait();
  require(status_of(enqueue_slow_command()) == CL_COMPLETE, "a finished command after the gate");
  OK(clFinish(other));
}

void print_queue_flags() {
  constexpr cl_ulong flags = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
  const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, flags, 0};
  for (cl_command_queue made : {clCreateCommandQueue(context, device, flags, nullptr),
                                clCreateCommandQueueWithProperties(context, device, properties, nullptr)}) {
    cl_ulong given = 0;
    OK(clGetCommandQueueInfo(made, CL_QUEUE_PROPERTIES, sizeof given, &given, nullptr));
    std::printf("%lu\n", given);
  }
}

template <typename Element, typename Ask, typename Object>
std::vector<Element> answer(Ask ask, Object object, cl_uint key) {
  size_t size = 0;
  OK(ask(object, key, 0, nullptr, &size));
  std::vector<Element> elements(size / sizeof(Element));
  require(ask(object, key, size - 1, elements.data(), nullptr) == CL_INVALID_VALUE, "too little room");
  OK(ask(object, key, size, elements.data(), nullptr));
  return elements;
}

void print_extensions() {
  std::puts(answer<char>(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS).data());
  std::puts(answer<char>(clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS).data());
  for (const auto& list :
       {answer<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS_WITH_VERSION),
        answer<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES),
        answer<cl_name_version>(clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS_WITH_VERSION)}) {
    for (const cl_name_version& entry : list) std::puts(entry.name);
  }
  if (answer<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_DOUBLE_FP_CONFIG)[0] != 0) std::puts("double");
  for (const char* name : {"clCommandCopyBufferKHR", "clSetContentSizeBufferPoCL"}) {
    if (clGetExtensionFunctionAddressForPlatform(platform, name)) std::puts(name);
  }
}

void print_limits() {
  size_t of_kernel = 0;
  OK(clGetKernelWorkGroupInfo(clCreateKernel(from_source(false), "put", nullptr), device,
                              CL_KERNEL_WORK_GROUP_SIZE, sizeof of_kernel, &of_kernel, nullptr));
  const auto items = answer<size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  std::printf("%zu %zu %zu,%zu,%zu %lu %u %lu\n",
              answer<size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE)[0], of_kernel, items[0],
              items[1], items[2], answer<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE)[0],
              answer<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT)[0],
              answer<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES)[0]);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> cases = {
      {"cache", [] { use_cache(false, true); }},
      {"linked_cache", [] { use_cache(true, true); }},
      {"cache_or_fail", [] { use_cache(false, false); }},
      {"own_binary", [] { print_result("binary", from_binary(binary_of(from_source(false)))); }},
      {"source", [] { print_result("source", from_source(false)); }},
      {"gates", enqueue_around_gates},
      {"queues", print_queue_flags},
      {"extensions", print_extensions},
      {"limits", print_limits}};
  require(argc >= 2 && cases.contains(argv[1]), "the name of a case");
  const std::string with_ending = std::string(source) + (argc > 2 ? argv[2] : "");
  source = with_ending.c_str();
  OK(clGetPlatformIDs(1, &platform, nullptr));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  cases.at(argv[1])();
}
