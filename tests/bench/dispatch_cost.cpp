// What dispatch and the flight recorder add to a cheap call: clSetKernelArg on the first device, through
// the loader alone and through the dispatch library, opened as a worker opens it.
#include <CL/cl.h>
#include <CL/cl_icd.h>
#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>

#include <ocltst/host/dispatch_control.hpp>
#include <ocltst/host/recorder.hpp>

namespace {

using namespace ocltst::api;

cl_kernel make_kernel(const cl_icd_dispatch& cl) {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl.clGetPlatformIDs(1, &platform, nullptr);
  cl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = cl.clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  const char* source = "kernel void idle(int value) {}";
  cl_program program = cl.clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  cl.clBuildProgram(program, 1, &device, "", nullptr, nullptr);
  cl_kernel kernel = cl.clCreateKernel(program, "idle", nullptr);
  if (!kernel) throw std::runtime_error("cannot build a kernel on the first device");
  return kernel;
}

void set_kernel_arg(benchmark::State& state, void* library, cl_kernel kernel) {
  const auto call = reinterpret_cast<decltype(&clSetKernelArg)>(dlsym(library, "clSetKernelArg"));
  const cl_int value = 1;
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(call(kernel, 0, sizeof value, &value));
}

}  // namespace

int main(int argc, char** argv) try {
  // The difference is smaller than a busy machine's drift, so take many short turns. Later flags override
  // these.
  std::string defaults[] = {"--benchmark_enable_random_interleaving=true", "--benchmark_repetitions=31",
                            "--benchmark_min_time=0.02", "--benchmark_report_aggregates_only=true"};
  std::vector<char*> arguments{argv[0]};
  for (std::string& flag : defaults) arguments.push_back(flag.data());
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  argc = static_cast<int>(arguments.size());
  benchmark::Initialize(&argc, arguments.data());

  void* dispatch = dlopen(OCLTST_DISPATCH, RTLD_NOW | RTLD_LOCAL);
  if (!dispatch) throw std::runtime_error(dlerror());
  const int recorder = memfd_create("recorder", 0);
  if (ftruncate(recorder, recorder_size) != 0) throw std::runtime_error("cannot make the recorder's file");
  DispatchControl& control =
      reinterpret_cast<GetDispatchControl*>(dlsym(dispatch, dispatch_control_symbol))();
  control.start({}, recorder, nullptr);

  cl_kernel kernel = make_kernel(control.own_calls());
  benchmark::RegisterBenchmark("loader", set_kernel_arg, dlopen(control.loader_path().c_str(), RTLD_LAZY),
                               kernel);
  benchmark::RegisterBenchmark("dispatch", set_kernel_arg, dispatch, kernel);
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  std::fprintf(stderr, "dispatch_cost: %s\n", error.what());
  return 2;
}
