// An ordinary OpenCL program, which runs the scenarios that its arguments name.
#pragma once

#include <CL/cl.h>

#include <map>
#include <source_location>
#include <string_view>

// Ends the program with exit code 3 unless a call gave what it should.
void expect(cl_int status, cl_int expected = CL_SUCCESS,
            std::source_location where = std::source_location::current());

// A context and a queue, which are released at the end.
struct Session {
  Session();
  ~Session();
  Session(const Session&) = delete;

  cl_mem buffer() const;
  cl_program program() const;  // Has the kernels take(global int*) and count(ulong).
  cl_kernel kernel(const char* name) const;
  cl_int launch(cl_kernel kernel) const;
  cl_int read(cl_mem memory) const;
  void* map(cl_mem memory) const;

  template <typename Result, typename... Arguments>
  Result vendor(const char* name, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(
        clGetExtensionFunctionAddressForPlatform(platform, name))(arguments...);
  }

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
};

using Scenarios = std::map<std::string_view, void (*)(Session&)>;
extern const Scenarios correct_scenarios;
extern const Scenarios mistaken_scenarios;
