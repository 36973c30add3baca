#include "command_buffer_test.hpp"

#include <algorithm>

namespace ocltst::commandbuffer {

const cl::CommandQueue& CommandBufferTest::home() {
  if (home_ == nullptr) home_ = &api.make_queue();
  return *home_;
}

Memory& CommandBufferTest::memory(Space space, const ImageKind& image) {
  const char* const noun = space == Space::kBuffer ? "buffer" : space == Space::kImage ? "image" : "SVM";
  Memory& made = hold(Memory{space, fmt::format("{} {}", noun, memories_.size() + 1), {}});
  if (space == Space::kBuffer) made.object = poisoned_buffer(kMemorySize);
  if (space == Space::kSvm) made.svm = allocate_svm(kMemorySize).get();
  if (space == Space::kImage) {
    const auto [width, height, depth] = made.texels = image.texels;
    const size_t layers = image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? height : depth;
    cl_image_desc shape{image.type, width, height, depth, layers};
    if (image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER) shape.buffer = hold(poisoned_buffer(kMemorySize))();
    made.object = poisoned_image({CL_RGBA, CL_UNSIGNED_INT8}, shape);
  }
  rewrite(made);
  memories_.push_back(&made);
  return made;
}

void CommandBufferTest::rewrite(Memory& memory) {
  memory.expected = random_bytes(kMemorySize);
  if (memory.space == Space::kBuffer) write(cl::Buffer(memory.object(), true), memory.expected);
  if (memory.space == Space::kImage) write_image(cl::Image2D(memory.object(), true), memory.expected);
  if (memory.space == Space::kSvm) {
    OCLTST_CHECK(clEnqueueSVMMemcpy(queue()(), CL_TRUE, memory.svm, memory.expected.data(), kMemorySize, 0,
                                    nullptr, nullptr));
  }
  queue().finish();
}

void CommandBufferTest::expect_memory(std::string_view when, Where where) {
  for (const Memory* memory : memories_) {
    Bytes actual = poisoned(kMemorySize);
    if (memory->space == Space::kSvm) {
      OCLTST_CHECK(clEnqueueSVMMemcpy(queue()(), CL_TRUE, actual.data(), memory->svm, kMemorySize, 0, nullptr,
                                      nullptr));
    } else if (memory->object() == nullptr) {
      continue;
    } else if (memory->space == Space::kImage) {
      actual = read_image(cl::Image2D(memory->object(), true), where);
    } else {
      actual = read(cl::Buffer(memory->object(), true), 0, kMemorySize, where);
    }
    expect_equal(actual, memory->expected, fmt::format("{} {}", memory->name, when), where);
  }
}

Command& CommandBufferTest::command(const Kind& kind, Memory* from, Memory& to, size_t pattern_size) {
  if (kind.to == Space::kSvm) api.require(kBase, 4);
  Command& made =
      hold(Command(kind, kind.from == Space::kNone ? nullptr : from, to, random_bytes(pattern_size)));
  if (kind.shape == Shape::kKernel) set_up_kernel(made);
  return made;
}

Command& CommandBufferTest::command(const Kind& kind, const ImageKind& image) {
  Memory* const from = kind.from == Space::kNone ? nullptr : &memory(kind.from, image);
  return command(kind, from, memory(kind.to, image));
}

Command& CommandBufferTest::transfer(Memory& from, Memory& to) {
  const char* label = from.space == Space::kSvm || to.space == Space::kSvm ? "kernel" : "copy";
  if (from.space == Space::kImage) label = "image_to_buffer";
  if (to.space == Space::kImage) label = "buffer_to_image";
  return command(kind_named(label), &from, to);
}

Command& CommandBufferTest::late_kernel(Memory& from, Memory& to) {
  Command& made = command(kind_named("kernel"), &from, to);
  made.rounds = 500'000;
  made.kernel.setArg(3, made.rounds);
  return made;
}

void CommandBufferTest::set_up_kernel(Command& command) {
  command.kernel = kernel("commands.cl", "add");
  cl_uint index = 0;
  for (const Memory* memory : {command.from, command.to}) {
    if (memory->space == Space::kSvm) {
      OCLTST_CHECK(clSetKernelArgSVMPointer(command.kernel(), index++, memory->svm));
    } else {
      command.kernel.setArg(index++, memory->object);
    }
  }
  command.kernel.setArg(2, command.salt);
  command.kernel.setArg(3, command.rounds);
}

cl::Event CommandBufferTest::launch_directly(const Command& command, const cl::CommandQueue& on,
                                             const std::vector<cl::Event>& after) {
  cl::Event event;
  on.enqueueNDRangeKernel(command.kernel, cl::NullRange, command.work_items, cl::NullRange, &after, &event);
  command.apply();
  return event;
}

Recording CommandBufferTest::begin(const cl::CommandQueue& on, const Properties& properties, Where where) {
  const auto flags = std::ranges::find(properties, kFlags);
  return {api.make({on()}, properties, where), &on, flags != properties.end() && (flags[1] & kMutable) != 0};
}

SyncPoint CommandBufferTest::record(Recording& recording, const Command& command,
                                    const std::vector<SyncPoint>& after, cl_command_queue on) {
  SyncPoint point = poisoned<SyncPoint>(1)[0];
  command.kind->record(
      api, {recording.handle, on, nullptr, cl_uint(after.size()), data_or_null(after), &point}, command);
  recording.commands.push_back(&command);
  return point;
}

SyncPoint CommandBufferTest::record_barrier(Recording& recording, const std::vector<SyncPoint>& after) {
  SyncPoint point = poisoned<SyncPoint>(1)[0];
  api.barrier.checked(
      {recording.handle, nullptr, nullptr, cl_uint(after.size()), data_or_null(after), &point});
  return point;
}

void CommandBufferTest::finalize(const Recording& recording, Where where) {
  api.finalize.checked(recording.handle, where);
}

Recording CommandBufferTest::recorded(const std::vector<const Command*>& commands,
                                      const Properties& properties) {
  Recording recording = begin(home(), properties);
  for (const Command* each : commands) record(recording, *each);
  finalize(recording);
  return recording;
}

cl::Event CommandBufferTest::enqueue(const Recording& recording, const std::vector<cl_event>& after,
                                     const std::vector<cl_command_queue>& on, Where where) {
  cl::Event event;
  api.enqueue.checked(on.size(), data_or_null(on), recording.handle, after.size(), data_or_null(after),
                      &event(), where);
  for (const Command* each : recording.commands) each->apply();
  return event;
}

void CommandBufferTest::play(const Recording& recording, Where where) {
  api.enqueue.checked(0, nullptr, recording.handle, 0, nullptr, nullptr, where);
  recording.queue->finish();
  for (const Command* each : recording.commands) each->apply();
}

}  // namespace ocltst::commandbuffer
