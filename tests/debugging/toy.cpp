// A small ICD with one device. All its work is in clUnloadPlatformCompiler, and TOY says what goes wrong.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace toy {

cl_icd_dispatch functions;
cl_icd_dispatch only_tags;  // The table of cl_khr_icd 2.0.
struct Object {
  cl_icd_dispatch* table = &functions;
  void* loaders_data = nullptr;
} platform, device;
volatile char* volatile page = reinterpret_cast<char*>(0x8000);

bool is_asked(const char* deed) {
  const char* asked = std::getenv("TOY");
  return asked != nullptr && std::strcmp(asked, deed) == 0;
}

[[gnu::always_inline]] inline void ring_doorbell() { *page = 1; }
void submit() { ring_doorbell(); }
// TSan would run out of its own stack first, and die with no handler.
__attribute__((no_sanitize("thread"))) int recurse(int depth) {
  return depth < 0 ? 0 : recurse(depth + 1) + 1;
}

void wait_for_fence() {
  for (;;) pause();
}

void on_own_thread(void (*work)()) {
  pthread_t thread{};
  const auto start = [](void* function) -> void* {
    reinterpret_cast<void (*)()>(function)();
    return nullptr;
  };
  pthread_create(&thread, nullptr, start, reinterpret_cast<void*>(work));
  pthread_join(thread, nullptr);
}

// As a driver that migrates pages on demand, and that yields to any handler of the program's.
void handle_faults() {
  if (std::signal(SIGSEGV, SIG_DFL) != SIG_DFL) std::exit(3);
  std::signal(SIGSEGV, [](int number) {
    if (mprotect(const_cast<char*>(page), 1, PROT_WRITE) != 0)
      std::signal(number, SIG_DFL);  // NOLINT(*-signal-handler)
  });
}

cl_int work(cl_platform_id /*platform*/) {
  if (is_asked("paging"))
    page = static_cast<char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  if (is_asked("paging") || is_asked("foreign-fault")) handle_faults();
  if (is_asked("paging") || is_asked("foreign-fault") || is_asked("crash")) submit();
  if (is_asked("thread-crash")) on_own_thread(submit);
  if (is_asked("hang")) on_own_thread(wait_for_fence);
  if (is_asked("abort")) std::abort();
  if (is_asked("exit")) std::exit(0);
  if (is_asked("recursion")) return recurse(0);
  if (is_asked("null-call")) return functions.clFlush(nullptr);
  if (is_asked("overflow")) {
    static char* const block = static_cast<char*>(std::malloc(10));
    page = block + 10;
    submit();
  }
  try {
    throw is_asked("error") ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
  } catch (cl_int status) {
    return status;
  }
}

cl_int answer(const void* value, size_t size, void* out, size_t* size_out) {
  if (out != nullptr) std::memcpy(out, value, size);
  if (size_out != nullptr) *size_out = size;
  return CL_SUCCESS;
}

cl_int platform_info(cl_platform_id /*platform*/, cl_platform_info name, size_t /*room*/, void* out,
                     size_t* size) {
  const char* text = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                     : name == CL_PLATFORM_VERSION  ? "OpenCL 1.2 Toy"
                                                    : "Toy";
  return answer(text, std::strlen(text) + 1, out, size);
}

cl_int device_info(cl_device_id /*device*/, cl_device_info name, size_t room, void* out, size_t* size) {
  const cl_device_type type = CL_DEVICE_TYPE_GPU;
  return name == CL_DEVICE_TYPE ? answer(&type, sizeof type, out, size)
                                : platform_info(nullptr, CL_PLATFORM_VERSION, room, out, size);
}

template <typename Handle>
cl_int list_one(Object* object, Handle* out, cl_uint* count) {
  if (out != nullptr) *out = reinterpret_cast<Handle>(object);
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

cl_int list_platforms(cl_uint /*room*/, cl_platform_id* out, cl_uint* count) {
  if (is_asked("start-crash")) submit();
  functions.clGetPlatformInfo = platform_info;
  functions.clGetDeviceInfo = device_info;
  functions.clUnloadPlatformCompiler = work;
  functions.clGetDeviceIDs = [](cl_platform_id, cl_device_type, cl_uint, cl_device_id* devices,
                                cl_uint* found) { return list_one(&device, devices, found); };
  if (is_asked("icd2")) {
    constexpr intptr_t tag = 0x4F50454E434C3331;
    std::memcpy(&only_tags.clGetPlatformIDs, &tag, sizeof tag);
    std::memcpy(&only_tags.clUnloadCompiler, &tag, sizeof tag);
    platform.table = device.table = &only_tags;
  }
  return is_asked("no-platform") ? CL_PLATFORM_NOT_FOUND_KHR : list_one(&platform, out, count);
}

void* function_named(cl_platform_id /*platform*/, const char* name) {
  if (std::strcmp(name, "clGetPlatformInfo") == 0) return reinterpret_cast<void*>(platform_info);
  if (std::strcmp(name, "clGetDeviceInfo") == 0) return reinterpret_cast<void*>(device_info);
  if (std::strcmp(name, "clGetDeviceIDs") == 0) return reinterpret_cast<void*>(functions.clGetDeviceIDs);
  return std::strcmp(name, "clUnloadPlatformCompiler") == 0 ? reinterpret_cast<void*>(work) : nullptr;
}

cl_int set_loaders_data(cl_platform_id /*platform*/, void* data) {
  platform.loaders_data = device.loaders_data = data;
  return CL_SUCCESS;
}

[[gnu::visibility("default")]] void* address_of(const char* name) asm("clGetExtensionFunctionAddress");
void* address_of(const char* name) {
  if (std::strcmp(name, "clGetPlatformInfo") == 0) return reinterpret_cast<void*>(platform_info);
  if (std::strcmp(name, "clIcdGetFunctionAddressForPlatformKHR") == 0)
    return reinterpret_cast<void*>(function_named);
  if (std::strcmp(name, "clIcdSetPlatformDispatchDataKHR") == 0)
    return reinterpret_cast<void*>(set_loaders_data);
  return std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? reinterpret_cast<void*>(list_platforms) : nullptr;
}

}  // namespace toy
