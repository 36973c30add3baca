// What the tests of command buffers share. Sections are those of "Command-Buffers" in the API specification.
#pragma once

#include "commands.hpp"

namespace ocltst::commandbuffer {

// Seconds for a test that a wrong driver may deadlock.
inline constexpr int kMayHang = 20;

struct QueueKind {
  const char* label;
  cl_command_queue_properties properties;
};
inline constexpr QueueKind kOrders[] = {{"in_order", 0},
                                        {"out_of_order", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}};

struct ImageKind {
  const char* label;
  cl_mem_object_type type;
  Triple texels;
};
inline constexpr ImageKind k2d{"2d", CL_MEM_OBJECT_IMAGE2D, {64, 16, 1}};

struct Recording {
  Handle handle;
  const cl::CommandQueue* queue;
  bool is_mutable = false;
  std::vector<const Command*> commands{};
};

class CommandBufferTest : public Test {
 public:
  void open() override { api.require(kBase); }

  Api api{*this};

 protected:
  // An in-order queue for command buffers. The host reaches memory through queue().
  const cl::CommandQueue& home();

  // With random contents. It lasts longer than the command buffers.
  Memory& memory(Space space, const ImageKind& image = k2d);
  // Gives it new random contents.
  void rewrite(Memory& memory);
  // Checks all memory that is still there against its `expected`.
  void expect_memory(std::string_view when, Where where = Where::current());

  // A fill ignores `from`.
  Command& command(const Kind& kind, Memory* from, Memory& to, size_t pattern_size = kWord);
  // On new memory.
  Command& command(const Kind& kind, const ImageKind& image = k2d);
  // Whichever kind of command takes the contents of one to the other.
  Command& transfer(Memory& from, Memory& to);
  // A kernel whose result comes so late that a command which fails to wait for it is caught.
  Command& late_kernel(Memory& from, Memory& to);
  // Enqueues a kernel command with no command buffer.
  cl::Event launch_directly(const Command& command, const cl::CommandQueue& on,
                            const std::vector<cl::Event>& after = {});

  Recording begin(const cl::CommandQueue& on, const Properties& properties = {},
                  Where where = Where::current());
  SyncPoint record(Recording& recording, const Command& command, const std::vector<SyncPoint>& after = {},
                   cl_command_queue on = nullptr);
  SyncPoint record_barrier(Recording& recording, const std::vector<SyncPoint>& after = {});
  void finalize(const Recording& recording, Where where = Where::current());
  // A finalised command buffer of these commands on home().
  Recording recorded(const std::vector<const Command*>& commands, const Properties& properties = {});

  // These two also apply the commands to what is expected. `on` replaces the command buffer's queues.
  cl::Event enqueue(const Recording& recording, const std::vector<cl_event>& after = {},
                    const std::vector<cl_command_queue>& on = {}, Where where = Where::current());
  // Asks for no event, and finishes the queue.
  void play(const Recording& recording, Where where = Where::current());

 private:
  void set_up_kernel(Command& command);

  const cl::CommandQueue* home_ = nullptr;
  std::vector<Memory*> memories_;
};

}  // namespace ocltst::commandbuffer
