// "Recording Commands to a Command-Buffer": each command by itself.
#include "command_buffer_test.hpp"

namespace ocltst::commandbuffer {
namespace {

// A command does nothing when it is recorded or finalised, and what its clEnqueue twin does when it is run.
class EachCommand : public CommandBufferTest {
  Axis<Kind> kind{this, "command", kinds()};
  Axis<QueueKind> order{this, "queue", kOrders};

  void run() override {
    Recording recording = begin(api.make_queue(order->properties));
    record(recording, command(*kind).narrow());
    finalize(recording);
    recording.queue->finish();
    expect_memory("before the command buffer is enqueued");

    play(recording);
    expect_memory("after the run");
  }
};
OCLTST_TEST(EachCommand);

// "Command-Buffers": one that has run can run again, on the memory as it is then.
class EnqueueAgain : public CommandBufferTest {
  Axis<Kind> kind{this, "command", kinds()};

  void run() override {
    const Command& only = command(*kind).narrow();
    const Recording recording = recorded({&only});
    for (int turn = 1; turn <= 3; ++turn) {
      play(recording);
      expect_memory(fmt::format("after run {}", turn));
      if (only.from != nullptr) rewrite(*only.from);
      rewrite(*only.to);
    }
  }
};
OCLTST_TEST(EnqueueAgain);

// The origins, region, pattern, colour and work size are the caller's again once the function returns.
class KeepsParameters : public CommandBufferTest {
  Axis<Kind> kind{this, "command", kinds()};

  void run() override {
    Command& passed = command(*kind).narrow();
    const Command intended = passed;
    Recording recording = begin(home());
    record(recording, passed);
    recording.commands = {&intended};
    passed.from_place = passed.to_place = {};
    passed.region = {1, 1, 1};
    passed.work_items /= 2;
    for (uint8_t& byte : passed.pattern) byte ^= 0xff;
    for (cl_uint& channel : passed.colour) channel ^= 0xff;

    finalize(recording);
    play(recording);
    expect_memory("after the run");
  }
};
OCLTST_TEST(KeepsParameters);

constexpr ImageKind kOtherImages[] = {
    {"1d", CL_MEM_OBJECT_IMAGE1D, {1024, 1, 1}},
    {"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, {1024, 1, 1}},
    {"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, {64, 16, 1}},
    {"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, {16, 8, 8}},
    {"3d", CL_MEM_OBJECT_IMAGE3D, {16, 8, 8}},
};

// The image commands take every type of image.
class TypesOfImage : public CommandBufferTest {
  Axis<std::string> kind{this, "command", {"buffer_to_image", "copy_image", "image_to_buffer", "fill_image"}};
  Axis<ImageKind> image{this, "image", kOtherImages};

  void run() override {
    play(recorded({&command(kind_named(*kind), *image).narrow()}));
    expect_memory("after the run");
  }
};
OCLTST_TEST(TypesOfImage);

// A fill takes a pattern of the size of any scalar or vector type.
class PatternSizes : public CommandBufferTest {
  Axis<std::string> kind{this, "command", {"fill", "svm_fill"}};
  Axis<size_t> size{this, "pattern", {1, 2, 4, 8, 16, 32, 64, 128}};

  void run() override {
    if (*size == sizeof(cl_long16)) require_int64();
    const Kind& fill = kind_named(*kind);
    play(recorded({&command(fill, nullptr, memory(fill.to), *size).narrow()}));
    expect_memory("after the run");
  }
};
OCLTST_TEST(PatternSizes);

// Offsets in a sub-buffer count from its origin, and the rest of the parent is left alone.
class SubBuffers : public CommandBufferTest {
  Axis<std::string> kind{
      this, "command", {"copy", "copy_rect", "buffer_to_image", "image_to_buffer", "fill"}};

  void run() override {
    const cl_buffer_region range{device().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8, kMemorySize};
    Command& only = command(kind_named(*kind)).narrow();
    Buffer<uint8_t> parent;
    for (Memory* side : {only.from, only.to}) {
      if (side == nullptr || side->space != Space::kBuffer) continue;
      parent = poisoned_buffer(2 * range.origin + range.size);
      side->object = hold(parent).createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &range);
      rewrite(*side);
    }

    play(recorded({&only}));
    expect_memory("after the run");
    expect_all(read(parent, 0, range.origin), kPoison, "the parent before the sub-buffer");
    expect_all(read(parent, range.origin + range.size, range.origin), kPoison,
               "the parent after the sub-buffer");
  }
};
OCLTST_TEST(SubBuffers);

// The flags that say what kernels and the host may do with a buffer do not bind a copy or a fill.
class IgnoresAccessFlags : public CommandBufferTest {
  Axis<std::string> kind{this, "command", {"copy", "copy_rect", "fill"}};
  Axis<cl_mem_flags> flags{this,
                           "flags",
                           {{"read_only", CL_MEM_READ_ONLY},
                            {"write_only", CL_MEM_WRITE_ONLY},
                            {"host_no_access", CL_MEM_HOST_NO_ACCESS}}};

  void run() override {
    Memory& from = memory(Space::kBuffer);
    Memory& to = memory(Space::kBuffer);
    Memory& guarded =
        hold(Memory{Space::kBuffer, "", poisoned(kMemorySize), poisoned_buffer(kMemorySize, *flags)});
    play(recorded({&command(kind_named(*kind), &from, guarded).narrow(), &transfer(guarded, to)}));
    expect_memory("after the run");
  }
};
OCLTST_TEST(IgnoresAccessFlags);

}  // namespace
}  // namespace ocltst::commandbuffer
