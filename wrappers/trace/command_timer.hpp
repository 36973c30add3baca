// Finds out when commands ran on the device, unseen by the program. It turns profiling on for each queue,
// holds each command's event, and reads the times during the program's later calls. It starts no thread,
// registers no callback, and never flushes or waits.
#pragma once

#include <CL/cl_icd.h>

#include <deque>
#include <map>
#include <mutex>

#include <ocltst/trace/writer/recorded_call.hpp>

namespace ocltst::trace {

class CommandTimer {
 public:
  enum class Interest : uint8_t {
    none,
    new_queue,
    queue_setting,
    queue_query,
    queue_retain,
    queue_release,
    event_query,
    profiling_query,
    wait,
    finish,
    command,
  };
  static Interest interest_in(const api::Function& function);

  explicit CommandTimer(const cl_icd_dispatch& own) : own_(own) {}

  // In the place of call.proceed() and recorded.leave().
  void proceed_and_leave(Interest interest, api::Call& call, RecordedCall& recorded, Stream& stream);

 private:
  struct Command {
    cl_event event;
    CallId call;
    std::weak_ptr<File> file;  // That of the call. A queue may outlive a sub-test.
  };

  struct Queue {
    bool hides_profiling = false;
    std::vector<cl_queue_properties> asked_properties;
    size_t references = 1;
  };

  enum class Search {
    until_unfinished,  // Cheap, and asks for no status, which makes some drivers flush.
    all,
    all_and_let_go,
  };

  void create_queue(api::Call& call);
  void answer_queue_query(api::Call& call);
  void answer_event_query(api::Call& call);
  void answer_profiling_query(api::Call& call);
  void set_queue_property(api::Call& call);
  void enqueue(api::Call& call, RecordedCall& recorded, Stream& stream);
  cl_command_queue queue_of(cl_event event) const;
  bool hides_profiling(cl_command_queue queue);
  size_t count_reference(cl_command_queue queue, int change);

  void collect(Stream& stream, cl_command_queue queue, Search search);
  void collect_everywhere(Stream& stream);
  bool finish(Stream& stream, const Command& command, Search search) const;

  const cl_icd_dispatch& own_;
  std::mutex mutex_;  // Never held during a call of the driver, whose callbacks may need it.
  // An entry stays until its address is used again, since events outlive their queue.
  std::map<cl_command_queue, Queue> queues_;
  std::map<cl_command_queue, std::deque<Command>> commands_;  // Only of queues that have some.
};

}  // namespace ocltst::trace
