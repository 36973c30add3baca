// A plain OpenCL program that plays the scene named by its argument, and prints what it saw.
#include <CL/cl.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <map>
#include <string>
#include <thread>

namespace {

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_mem buffer;  // Of zeros.

using Bytes = std::array<unsigned char, 16>;

void print(const Bytes& bytes) {
  for (const unsigned char byte : bytes) std::printf("%02x", byte);
  std::printf("\n");
}

cl_int set_up() {
  cl_int code = clGetPlatformIDs(1, &platform, nullptr);
  if (code == CL_SUCCESS) code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  if (code == CL_SUCCESS) context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &code);
  if (code == CL_SUCCESS) queue = clCreateCommandQueue(context, device, 0, &code);
  Bytes zeros{};
  if (code == CL_SUCCESS)
    buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, zeros.size(), zeros.data(), &code);
  return code;
}

void tear_down() {
  if (buffer) clReleaseMemObject(buffer);
  if (queue) clReleaseCommandQueue(queue);
  if (context) clReleaseContext(context);
}

void flush_often() {
  for (int i = 0; i < 200; ++i) std::printf("%c", clFlush(queue) == CL_SUCCESS ? '.' : 'x');
}

void create() {
  cl_int code = 1;
  cl_mem made = clCreateBuffer(context, 0, 1, nullptr, &code);
  cl_event event = nullptr;
  const cl_int marked = clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event);
  std::printf("%s %d, %s %d\n", made ? "buffer" : "null", code, event ? "event" : "null", marked);
  if (made) clReleaseMemObject(made);
  if (event) clReleaseEvent(event);
}

void create_empty() {
  cl_int code = 1;
  clCreateBuffer(context, 0, 0, nullptr, &code);
  std::printf("%d\n", code);
}

void build() {
  const char* source = "kernel void nothing() {}";
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  const cl_int code = clBuildProgram(
      program, 0, nullptr, "", [](cl_program, void*) { std::printf("called back\n"); }, nullptr);
  cl_build_status status = 0;
  std::array<char, 200> log{};
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, nullptr);
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
  std::printf("%d, status %d, log %s", code, status, log.data());
  clReleaseProgram(program);
}

void write_behind_gate() {
  Bytes bytes;
  bytes.fill(0x11);
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event written = nullptr;
  const cl_int code =
      clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, bytes.size(), bytes.data(), 1, &gate, &written);
  cl_int status = CL_COMPLETE;
  clGetEventInfo(written, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  clSetUserEventStatus(gate, CL_COMPLETE);
  std::printf("%d, %s, %d, ", code, status > CL_COMPLETE ? "waits" : "does not wait",
              clWaitForEvents(1, &written));
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
  print(bytes);
  clReleaseEvent(written);
  clReleaseEvent(gate);
}

// Only the callback tells that the data is there.
void read_and_be_called() {
  struct Reading {
    Bytes bytes{};
    std::promise<void> printed;
  };
  static Reading reading;
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event done = nullptr;
  clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof(Bytes), reading.bytes.data(), 1, &gate, &done);
  clSetEventCallback(
      done, CL_COMPLETE,
      [](cl_event, cl_int, void*) {
        print(reading.bytes);
        reading.printed.set_value();
      },
      nullptr);
  clSetUserEventStatus(gate, CL_COMPLETE);
  reading.printed.get_future().wait();
  clReleaseEvent(done);
  clReleaseEvent(gate);
}

// Two rows of two bytes, among others that must stay as they are.
void read_rectangles() {
  constexpr std::array<size_t, 3> nowhere{}, inside{1, 1, 0}, square{2, 2, 1};
  Bytes bytes{};
  clEnqueueReadBufferRect(queue, buffer, CL_TRUE, nowhere.data(), inside.data(), square.data(), 0, 0, 4, 0,
                          bytes.data(), 0, nullptr, nullptr);
  print(bytes);

  const cl_image_format format{CL_R, CL_UNSIGNED_INT8};
  bytes = {};
  cl_mem image = clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, 2, 2, 0, bytes.data(), nullptr);
  clEnqueueReadImage(queue, image, CL_TRUE, nowhere.data(), square.data(), 8, 0, bytes.data(), 0, nullptr,
                     nullptr);
  print(bytes);
  clReleaseMemObject(image);
}

void ask() {
  std::array<char, 64> profile{};
  profile.fill('#');
  profile.back() = '\0';
  cl_uint bits = 0;
  size_t size = 0;
  clGetDeviceInfo(device, CL_DEVICE_PROFILE, profile.size(), profile.data(), nullptr);
  clGetDeviceInfo(device, CL_DEVICE_ADDRESS_BITS, sizeof bits, &bits, &size);
  std::printf("%s%c %u in %zu\n", profile.data(), profile[20], bits, size);
}

void be_told_of_destruction() {
  clSetMemObjectDestructorCallback(buffer, [](cl_mem, void*) { std::printf("destroyed "); }, nullptr);
  std::printf("registered ");
}

void call_vendor() {
  cl_int sum = 0;
  void* add = clGetExtensionFunctionAddressForPlatform(platform, "clAddACME");
  const cl_int code = add ? reinterpret_cast<cl_int (*)(cl_int, cl_int, cl_int*)>(add)(2, 4, &sum) : 1;
  std::printf("%d, sum %d\n", code, sum);
}

const std::map<std::string, void (*)()> scenes = {
    {"flush", flush_often},
    {"create", create},
    {"empty", create_empty},
    {"build", build},
    {"write", write_behind_gate},
    {"read", read_and_be_called},
    {"rectangles", read_rectangles},
    {"ask", ask},
    {"destroy", be_told_of_destruction},
    {"vendor", call_vendor},
    {"ignores", [] { clFinish(queue); }},
    {"leaks",
     [] {
       if (clFinish(queue) != CL_SUCCESS) std::exit(1);
     }},
    {"always_leaks", [] { buffer = nullptr; }},
    {"crashes",
     [] {
       if (clFinish(queue) != CL_SUCCESS) std::abort();
     }},
    {"hangs",
     [] {
       if (clFinish(queue) != CL_SUCCESS) std::this_thread::sleep_for(std::chrono::hours(1));
     }},
};

}  // namespace

int main(int /*count*/, char** arguments) {
  const bool is_ready = set_up() == CL_SUCCESS;
  if (is_ready) scenes.find(arguments[1])->second();
  tear_down();
  return is_ready ? 0 : 1;
}
