// "Recording Commands to a Command-Buffer": each command by itself.
#include "command_buffer_test.hpp"

namespace ocltst::commandbuffer {
namespace {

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
OCLTST_TEST(EachCommand, .rule =
                             "OpenCL API, section 5.17.5: a command does nothing when it is recorded or "
                             "finalized, and what its clEnqueue twin does when the command buffer runs.");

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
OCLTST_TEST(EnqueueAgain, .rule =
                              "OpenCL API, section 5.17: a command buffer that has run can run again, and "
                              "works on the memory as it is then.");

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
OCLTST_TEST(KeepsParameters,
            .rule =
                "OpenCL API, section 5.17.5: a recorded command keeps the origins, region, pattern, colour "
                "and work size that it was given, so their memory may be reused once the call returns.");

constexpr ImageKind kOtherImages[] = {
    {"1d", CL_MEM_OBJECT_IMAGE1D, {1024, 1, 1}},
    {"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, {1024, 1, 1}},
    {"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, {64, 16, 1}},
    {"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, {16, 8, 8}},
    {"3d", CL_MEM_OBJECT_IMAGE3D, {16, 8, 8}},
};

class TypesOfImage : public CommandBufferTest {
  Axis<std::string> kind{this, "command", {"buffer_to_image", "copy_image", "image_to_buffer", "fill_image"}};
  Axis<ImageKind> image{this, "image", kOtherImages};

  void run() override {
    play(recorded({&command(kind_named(*kind), *image).narrow()}));
    expect_memory("after the run");
  }
};
OCLTST_TEST(TypesOfImage, .rule =
                              "OpenCL API, section 5.17.5: recorded copies and fills take every type of "
                              "image, as their clEnqueue twins do.");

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
OCLTST_TEST(PatternSizes, .rule =
                              "OpenCL API, section 5.17.5: a recorded fill takes a pattern of the size of "
                              "any scalar or vector type.");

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
OCLTST_TEST(SubBuffers,
            .rule =
                "OpenCL API, sections 5.17.5 and 5.2.1: a recorded command takes sub-buffers. Offsets count "
                "from the sub-buffer's origin, and the rest of the parent is left alone.");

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
OCLTST_TEST(IgnoresAccessFlags, .rule =
                                    "OpenCL API, sections 5.17.5 and 5.2.1: the flags that say what kernels "
                                    "and the host may do with a buffer do not bind a recorded copy or fill.");

}  // namespace
}  // namespace ocltst::commandbuffer
