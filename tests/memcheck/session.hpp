// What the scenarios of an ordinary OpenCL program are written in. Most make one mistake, or else do the same
// thing in a legal way.
#pragma once

#include <CL/cl.h>

#include <functional>
#include <map>
#include <source_location>
#include <string>
#include <vector>

// Throws unless a call has succeeded.
void ok(cl_int status, std::source_location where = std::source_location::current());

struct Lacking {
  std::string feature;
};

// Of SVM or USM.
struct Pointer {
  int* address;
  bool is_usm = false;
};

struct Local {
  size_t size;
};

// A context and a queue. All that it makes is released at the end.
class Session {
 public:
  Session(bool mistaken, size_t its_count);
  ~Session();
  Session(const Session&) = delete;

  cl_command_queue new_queue(cl_command_queue_properties properties = 0);
  cl_event gate();
  // Somewhere to put an event.
  cl_event* event();
  // Each has `count` ints. The first holds 0, 1, 2 and so on.
  cl_mem numbers(cl_mem_flags flags = 0);
  cl_mem unwritten(cl_mem_flags flags = 0, void* given = nullptr);
  cl_mem part(cl_mem buffer, size_t offset, size_t size);
  cl_mem image(cl_mem buffer = nullptr);  // Of floats: 16 by 4, or all of the buffer.
  Pointer svm(cl_svm_mem_flags flags = 0);
  Pointer usm();

  // The source's only kernel is k.
  template <typename... Arguments>
  cl_kernel kernel(const std::string& source, const Arguments&... arguments) {
    cl_kernel made = build(source);
    cl_uint index = 0;
    (set(made, index++, arguments), ...);
    return made;
  }

  struct Where {
    cl_command_queue queue = nullptr;
    size_t first = 0;
    size_t items = 0;  // By default, `count`.
    size_t group = 0;
    cl_event after = nullptr;
    cl_event* event = nullptr;
  };
  void launch(cl_kernel kernel, const Where& where);
  void launch(cl_kernel kernel) { launch(kernel, {}); }
  void fill(cl_mem buffer, int value, const Where& where);
  void fill(Pointer pointer, int value);
  std::vector<int> read(cl_mem buffer);
  // Adds to `output`.
  void show(cl_mem buffer);
  void show(Pointer pointer);
  void show(long long value);

  // Throws Lacking if the driver has no such function.
  template <typename Result, typename... Arguments>
  Result extension(const char* name, Arguments... arguments) const {
    void* const function = clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!function) throw Lacking{name};
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }
  bool has_extension(const std::string& name) const;

  const bool is_mistaken;
  const size_t count;
  const size_t size = count * sizeof(int);
  std::vector<int> host;        // 0, 1, 2 and so on.
  bool loads_binaries = false;  // Each kernel is made from the binary of its source.
  std::string output;
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  std::vector<std::function<void()>> endings;

 private:
  cl_program reloaded(cl_program built) const;
  cl_kernel build(const std::string& source);
  cl_mem keep(cl_mem memory, cl_int status);
  void set(cl_kernel kernel, cl_uint index, const Pointer& pointer) const;
  static void set(cl_kernel kernel, cl_uint index, const Local& local) {
    ok(clSetKernelArg(kernel, index, local.size, nullptr));
  }
  template <typename Value>
  static void set(cl_kernel kernel, cl_uint index, const Value& value) {
    ok(clSetKernelArg(kernel, index, sizeof value, &value));
  }

  std::vector<cl_command_queue> queues_;
};

using Scenarios = std::map<std::string, void (*)(Session&)>;
Scenarios scenarios_of_writes();
Scenarios scenarios_of_reads();
Scenarios scenarios_of_races();
Scenarios scenarios_of_host();
Scenarios scenarios_of_results();
Scenarios harmless_scenarios();

// The name ends in ! for the mistake. Gives what the scenario shows.
std::string run_scenario(std::string name, size_t count = 1000);

// Some kernels that several scenarios have. I is the global id.
inline constexpr const char* sets =
    "kernel void k(global int* a, int shift, int value) { a[I + shift] = value; }";
inline constexpr const char* increments = "kernel void k(global int* a) { a[I] += 1; }";
inline constexpr const char* adds =
    "kernel void k(global int* a, global const int* b, int shift) { a[I] += b[I + shift]; }";
inline constexpr const char* copies =
    "kernel void k(global int* to, global const int* from) { to[I] = from[I]; }";
