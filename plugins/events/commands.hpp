// One command of each kind, for the rules that hold for every event.
#pragma once

#include <string_view>
#include <vector>

#include "event_test.hpp"

namespace events {

class Command;

struct CommandKind {
  // What a command takes the data from, or leaves it in.
  enum Place { kNowhere, kHost, kBuffer, kImage, kSvm };

  const char* label;
  cl_command_type type;
  int since;  // 12 is OpenCL 1.2.
  Place from;
  Place to;
  cl_int (*enqueue)(Command&);
  void (*prepare)(Command&) = nullptr;
};

const std::vector<CommandKind>& all_commands();
const CommandKind& command_named(std::string_view label);
std::vector<CommandKind> commands_named(std::initializer_list<std::string_view> labels);

// A command that moves random bytes to a poisoned place, with all that it needs.
class Command {
 public:
  static constexpr size_t kSize = 256;

  // Skips if the device lacks the command. The test holds the result.
  static Command& prepare(ocltst::Test& test, const CommandKind& kind, const cl::CommandQueue& queue);

  Command(ocltst::Test& owner, const CommandKind& its_kind, const cl::CommandQueue& its_queue);
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  ~Command();

  // Neither blocks nor flushes.
  const cl::Event& enqueue(const Events& after = {});
  cl_int try_to_enqueue(const Events& after);

  // For a command that has ended. Both read on a queue of their own.
  void expect_done();
  void expect_not_done();

  ocltst::Test& test;
  const CommandKind kind;
  const cl::CommandQueue queue;
  cl::Event event;

  // For the table of kinds.
  std::vector<cl_event> wait_list;
  ocltst::Bytes data;
  ocltst::Bytes host = ocltst::poisoned(kSize);
  cl::Memory source;
  cl::Memory target;
  cl::Kernel kernel;
  ocltst::SvmPointer svm;
  void* mapped = nullptr;

 private:
  cl::Memory make(CommandKind::Place place, const ocltst::Bytes& contents);
  cl_int read_target();

  cl::CommandQueue reader_;
};

}  // namespace events
