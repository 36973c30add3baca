// Today's command buffers, with mutable dispatch. The commands run one after another.
#include <array>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "layer.hpp"

namespace modern {
namespace {

struct Launch {
  cl_kernel kernel;
  cl_uint dimensions;
  std::array<std::vector<size_t>, 3> offset_global_local;

  void resize(const std::array<const size_t*, 3>& given) {
    for (size_t i = 0; i < given.size(); ++i) {
      if (given[i]) offset_global_local[i].assign(given[i], given[i] + dimensions);
    }
  }
};

struct Commands : Counted {
  cl_command_queue queue;
  std::vector<std::function<cl_int(cl_command_queue)>> recorded;
  bool is_final = false;

  cl_int record(cl_uint count, const cl_uint* awaited, cl_uint* point,
                std::function<cl_int(cl_command_queue)> run) {
    if (is_final) return CL_INVALID_OPERATION;
    for (const cl_uint earlier : std::span(awaited, count)) {
      if (earlier < first_point || earlier >= first_point + recorded.size())
        return CL_INVALID_SYNC_POINT_WAIT_LIST_KHR;
    }
    if (point) *point = first_point + recorded.size();
    recorded.push_back(std::move(run));
    return CL_SUCCESS;
  }

  // Unlike any real driver's, so that a replay which passes on the recorded numbers is refused.
  static constexpr cl_uint first_point = 700;
};

struct Config {
  Launch* command;
  cl_uint argument_count, svm_count, info_count, dimensions;
  const cl_mutable_dispatch_arg_khr* arguments;
  const cl_mutable_dispatch_arg_khr* svm_arguments;
  const void* infos;
  std::array<const size_t*, 3> sizes;
};

cl_int update(Commands* commands, cl_uint count, const cl_uint* /*types*/, const Config* const* configs) {
  if (!commands->is_final) return CL_INVALID_OPERATION;
  for (const Config* config : std::span(configs, count)) {
    cl_kernel kernel = config->command->kernel;
    for (const auto& [index, size, value] : std::span(config->arguments, config->argument_count)) {
      if (const cl_int error = driver().clSetKernelArg(kernel, index, size, value)) return error;
    }
    for (const auto& [index, size, value] : std::span(config->svm_arguments, config->svm_count))
      driver().clSetKernelArgSVMPointer(kernel, index, value);
    config->command->resize(config->sizes);
  }
  return CL_SUCCESS;
}

cl_int record_launch(Commands* commands, void* /*queue*/, void* /*properties*/, cl_kernel kernel,
                     cl_uint dimensions, const size_t* offset, const size_t* global, const size_t* local,
                     cl_uint count, const cl_uint* awaited, cl_uint* point, Launch** handle) {
  auto* launch = new Launch{driver().clCloneKernel(kernel, nullptr), dimensions};
  launch->resize({offset, global, local});
  if (handle) *handle = launch;
  return commands->record(count, awaited, point, [launch](cl_command_queue queue) {
    const auto& sizes = launch->offset_global_local;
    return driver().clEnqueueNDRangeKernel(queue, launch->kernel, launch->dimensions, sizes[0].data(),
                                           sizes[1].data(), sizes[2].data(), 0, nullptr, nullptr);
  });
}

cl_int enqueue(cl_uint queue_count, const cl_command_queue* queues, Commands* commands, cl_uint count,
               const cl_event* awaited, cl_event* event) {
  if (!commands->is_final) return CL_INVALID_OPERATION;
  cl_command_queue queue = queue_count > 0 ? queues[0] : commands->queue;
  if (const cl_int error = driver().clEnqueueBarrierWithWaitList(queue, count, awaited, nullptr))
    return error;
  for (const auto& run : commands->recorded) {
    if (const cl_int error = run(queue)) return error;
    driver().clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr);
  }
  return driver().clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
}

}  // namespace

void add_command_buffers(Functions& functions) {
  add(functions, "clCreateCommandBufferKHR",
      [](cl_uint count, const cl_command_queue* queues, void*, cl_int* error) {
        if (count == 1) driver().clRetainCommandQueue(queues[0]);
        return made(count == 1 ? new Commands{{}, queues[0]} : nullptr, error);
      });
  add(functions, "clRetainCommandBufferKHR", retain);
  add(functions, "clReleaseCommandBufferKHR", release);
  add(functions, "clFinalizeCommandBufferKHR", [](Commands* commands) {
    return std::exchange(commands->is_final, true) ? CL_INVALID_OPERATION : CL_SUCCESS;
  });
  add(functions, "clEnqueueCommandBufferKHR", enqueue);
  add(functions, "clUpdateMutableCommandsKHR", update);
  add(functions, "clCommandNDRangeKernelKHR", record_launch);
  add(functions, "clCommandBarrierWithWaitListKHR",
      [](Commands* commands, void*, void*, cl_uint count, const cl_uint* awaited, cl_uint* point, void*) {
        return commands->record(count, awaited, point, [](cl_command_queue) { return CL_SUCCESS; });
      });
  add(functions, "clCommandSVMMemcpyKHR",
      [](Commands* commands, void*, void*, void* to, const void* from, size_t size, cl_uint count,
         const cl_uint* awaited, cl_uint* point, void*) {
        return commands->record(count, awaited, point, [=](cl_command_queue queue) {
          return driver().clEnqueueSVMMemcpy(queue, CL_FALSE, to, from, size, 0, nullptr, nullptr);
        });
      });
  add(functions, "clCommandFillImageKHR",
      [](Commands* commands, void*, void*, cl_mem image, const cl_uint4* colour,
         const std::array<size_t, 3>* origin, const std::array<size_t, 3>* region, cl_uint count,
         const cl_uint* awaited, cl_uint* point, void*) {
        driver().clRetainMemObject(image);
        return commands->record(
            count, awaited, point,
            [image, pixel = *colour, at = *origin, size = *region](cl_command_queue queue) {
              return driver().clEnqueueFillImage(queue, image, &pixel, at.data(), size.data(), 0, nullptr,
                                                 nullptr);
            });
      });
  add(functions, "clCommandCopyBufferKHR",
      [](Commands* commands, void*, void*, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
         size_t size, cl_uint count, const cl_uint* awaited, cl_uint* point, void*) {
        for (cl_mem buffer : {from, to}) driver().clRetainMemObject(buffer);
        return commands->record(count, awaited, point, [=](cl_command_queue queue) {
          return driver().clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, 0, nullptr,
                                              nullptr);
        });
      });
  add(functions, "clCommandFillBufferKHR",
      [](Commands* commands, void*, void*, cl_mem buffer, const char* pattern, size_t pattern_size,
         size_t offset, size_t size, cl_uint count, const cl_uint* awaited, cl_uint* point, void*) {
        driver().clRetainMemObject(buffer);
        return commands->record(
            count, awaited, point, [=, bytes = std::string(pattern, pattern_size)](cl_command_queue queue) {
              return driver().clEnqueueFillBuffer(queue, buffer, bytes.data(), bytes.size(), offset, size, 0,
                                                  nullptr, nullptr);
            });
      });
}

}  // namespace modern
