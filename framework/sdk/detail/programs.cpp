// Building programs and launching kernels.
#include <span>

#include <ocltst/sdk/kept.hpp>
#include <ocltst/sdk/record.hpp>

namespace ocltst {
namespace {

Build build_for(const cl::Program& program, cl_device_id device, std::string_view options) {
  Build result{program, clBuildProgram(program(), 1, &device, std::string(options).c_str(), nullptr, nullptr),
               ""};
  if (result.error == CL_SUCCESS) return result;
  const cl_int code =
      error_of([&] { result.log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(cl::Device(device, true)); });
  if (code != CL_SUCCESS) result.log = "(no log: clGetProgramBuildInfo returned " + error_name(code) + ")";
  return result;
}

cl::Program built_or_failed(Test& test, const Build& build, std::string_view what, Where where) {
  if (build.error != CL_SUCCESS) {
    auto& record = detail::Record::of(&test);
    record.fail_check(what, record.describe_build("clBuildProgram", build.error, build.log), where);
  }
  return build.program;
}

const size_t* sizes_or_null(const cl::NDRange& sizes) {
  return sizes.dimensions() == 0 ? nullptr : sizes.get();
}

}  // namespace

std::string detail::Record::describe_build(std::string_view function, cl_int error, std::string_view log) {
  tell_host([&](const ocltst_host* to) { to->attach(to, "build.log", log.data(), log.size()); });
  tell_expected_codes(error, {CL_SUCCESS}, function);
  constexpr size_t kShown = 4000;
  log = log.substr(0, log.find_last_not_of(" \r\n") + 1);
  return fmt::format("{} returned {}\n{}{}", function, error_name(error),
                     log.empty() ? "(the build log is empty)" : log.substr(0, kShown),
                     log.size() > kShown ? "\n(the rest is in build.log)" : "");
}

Build Test::try_build(std::string_view source, std::string_view options, Where where) {
  const auto create_and_build = [&] {
    require_compiler();
    const std::string copy(source);
    const char* text = copy.c_str();
    const size_t size = copy.size();
    const cl::Program unbuilt(check_created(
        [&](cl_int* code) { return clCreateProgramWithSource(context()(), 1, &text, &size, code); },
        "clCreateProgramWithSource", where));
    return build_for(unbuilt, host().device, options);
  };
  // A kept program holds its context, so no other context can get that address.
  const std::string key = fmt::format("sdk program {} {} {:x} {}", static_cast<void*>(context()()),
                                      source.size(), std::hash<std::string_view>{}(source), options);

  auto& fixture = *detail::Record::of(this).fixture;
  std::unique_lock lock(fixture.mutex);
  if (const auto found = fixture.builds.find(key); found != fixture.builds.end()) return found->second;
  const bool shared = !fixture.own_context;
  lock.unlock();
  Build result = shared ? borrow_or_make<Build>(host(), key, create_and_build) : create_and_build();
  lock.lock();
  return fixture.builds.try_emplace(key, std::move(result)).first->second;
}

cl::Program Test::program(std::string_view file_name, std::string_view options, Where where) {
  return built_or_failed(*this, try_build(embedded_source(file_name), options, where), file_name, where);
}

cl::Program Test::program_from_source(std::string_view source, std::string_view options, Where where) {
  const Build result = try_build(source, options, where);
  if (result.error != CL_SUCCESS) attach("source.cl", source);
  return built_or_failed(*this, result, {}, where);
}

void Test::build(const cl::Program& unbuilt, std::string_view options, Where where) {
  built_or_failed(*this, build_for(unbuilt, host().device, options), {}, where);
}

cl::Kernel Test::kernel(std::string_view file_name, std::string_view name, std::string_view options,
                        Where where) {
  return kernel(program(file_name, options, where), name, where);
}

cl::Kernel Test::kernel_with_fallback(std::string_view name, std::initializer_list<Source> sources,
                                      Where where) {
  if (std::empty(sources)) fail("kernel_with_fallback needs a source", where);
  const Source& last = *std::prev(sources.end());
  for (const Source& shared : std::span(sources.begin(), &last)) {
    const Build built = try_build(shared.text, shared.options, where);
    cl_int error = built.error;
    if (error == CL_SUCCESS) {
      // Some drivers compile a kernel only now.
      const cl::Kernel made(clCreateKernel(built.program(), std::string(name).c_str(), &error));
      if (error == CL_SUCCESS) return made;
    }
    log(fmt::format("a shared program gave {}, so a smaller one is built", error_name(error)));
  }
  return kernel(program_from_source(last.text, last.options, where), name, where);
}

cl::Kernel Test::create_kernel(const cl::Program& built, std::string_view name, Where where) {
  return cl::Kernel(
      check_created([&](cl_int* code) { return clCreateKernel(built(), std::string(name).c_str(), code); },
                    fmt::format("clCreateKernel for {}", name), where));
}

void Test::set_each(detail::KernelAt at, std::initializer_list<detail::Argument> arguments) {
  cl_uint index = 0;
  for (const auto& [size, data, svm] : arguments) {
    const cl_int code = svm ? clSetKernelArgSVMPointer(at.kernel(), index, data)
                            : clSetKernelArg(at.kernel(), index, size, data);
    if (code != CL_SUCCESS) {
      check(code, fmt::format("clSetKernelArg{} for argument {}", svm ? "SVMPointer" : "", index), at.where);
    }
    ++index;
  }
}

cl::Event Test::enqueue(detail::KernelAt at, const Launch& how) {
  const size_t dimensions = how.global.dimensions();
  for (const cl::NDRange& other : {how.local, how.offset}) {
    if (other.dimensions() != 0 && other.dimensions() != dimensions) {
      fail("a launch's global, local and offset must have the same number of dimensions", at.where);
    }
  }
  std::vector<cl_event> after;
  after.reserve(how.after.size());
  for (const cl::Event& event : how.after) after.push_back(event());

  cl::Event done;
  check(clEnqueueNDRangeKernel(how.queue() ? how.queue() : queue()(), at.kernel(), dimensions,
                               sizes_or_null(how.offset), how.global.get(), sizes_or_null(how.local),
                               after.size(), after.empty() ? nullptr : after.data(), &done()),
        "clEnqueueNDRangeKernel", at.where);
  return done;
}

}  // namespace ocltst
