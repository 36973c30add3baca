#include "launch.hpp"

#include <fmt/core.h>

#include <ocltst/sdk/wanted.hpp>

#include "printer.hpp"
#include "test_file.hpp"

namespace ocltst::fuzz::kernel {
namespace {

cl::NDRange range_of(const std::array<size_t, 3>& sizes, size_t dimensions) {
  if (dimensions == 1) return {sizes[0]};
  return dimensions == 2 ? cl::NDRange(sizes[0], sizes[1]) : cl::NDRange(sizes[0], sizes[1], sizes[2]);
}

void require_room(Test& test, const cl::Kernel& kernel, const Launch& launch) {
  const std::vector<size_t> limits = test.device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  bool fits = launch.group_size() <= kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(test.device());
  for (size_t i = 0; i < launch.dimensions; ++i) fits = fits && launch.local[i] <= limits.at(i);
  test.require(fits, fmt::format("the kernel cannot have a group of {} work-items", launch.group_size()));
}

void compare(Test& test, const std::string& name, Type type, const Bytes& actual, const Bytes& expected) {
  size_t wrong = 0;
  std::string first;
  for (size_t start = 0; start < expected.size(); start += type.size()) {
    const Value got = Value::load(type, &actual[start]), wanted = Value::load(type, &expected[start]);
    for (size_t i = 0; i < type.lanes; ++i) {
      if (clc::matches(Value::filled(type.lane(), got.bits[i]), Value::filled(type.lane(), wanted.bits[i])))
        continue;
      if (wrong++ > 0) continue;
      ocltst::tell_wanted(test, type.lane(), &actual[start + i * type.lane_size], wanted.bits[i]);
      first = fmt::format("{}[{}]{}: expected {}, got {}", name, start / type.size(),
                          type.lanes > 1 ? fmt::format(".s{:x}", i) : "", lane_text(type, wanted.bits[i]),
                          lane_text(type, got.bits[i]));
    }
  }
  test.expect(wrong == 0, fmt::format("{} of {} values differ; first {}", wrong,
                                      expected.size() / type.size() * type.lanes, first));
}

}  // namespace

void judge(Test& test, const Program& program, const Evaluation& expected) {
  // Not among the programs that a worker keeps, as each is used once.
  cl::Program built(test.context(), source_of(program));
  test.build(built, program.options());
  cl::Kernel kernel = test.kernel(built, kKernelName);
  const std::vector<int> arguments = program.arguments();
  std::vector<Buffer<uint8_t>> buffers;  // The outputs come first.
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    const Space space = program.variables[arguments[i]].space;
    const Bytes contents = contents_of(program, arguments[i]);
    if (space == Space::kPrivate || space == Space::kLocal) {
      kernel.setArg(i, contents.size(), space == Space::kLocal ? nullptr : contents.data());
    } else {
      kernel.setArg(i, static_cast<cl::Buffer&>(buffers.emplace_back(test.buffer_from(contents))));
    }
  }
  const Launch& launch = program.launch;
  require_room(test, kernel, launch);
  const cl::NDRange offset = launch.has_offset() ? range_of(launch.offset, launch.dimensions) : cl::NullRange;
  cl::Event done;
  test.queue().enqueueNDRangeKernel(kernel, offset, range_of(launch.global(), launch.dimensions),
                                    range_of(launch.local, launch.dimensions), nullptr, &done);
  // A driver that compiles only now fails the event, which a read need not report.
  done.wait();
  test.check(done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), "the kernel");
  Printer printer(program);
  for (size_t i = 0; i < arguments.size() && program.variables[arguments[i]].is_output(); ++i) {
    const int id = arguments[i];
    compare(test, printer.name(id), program.variables[id].type.plain, test.read(buffers[i]),
            expected.memory[id]);
  }
}

}  // namespace ocltst::fuzz::kernel
