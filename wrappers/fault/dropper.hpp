#pragma once

#include <CL/cl.h>

#include <deque>
#include <map>
#include <mutex>
#include <set>

#include <ocltst/api/call.hpp>

namespace ocltst::fault {

// Drops calls. A command still keeps its place among the others: as a marker, or in a command buffer as a
// barrier.
class Dropper {
 public:
  // Every call is made through one of these two.
  void drop(api::Call& call);
  void pass(api::Call& call);

 private:
  cl_command_queue queue_of(const api::Call& call);
  void enqueue_marker(api::Call& call);
  void record_barrier(api::Call& call);
  bool is_dropped(api::Word command);

  std::mutex mutex_;
  std::map<api::Word, cl_command_queue> queues_;  // The first of each command buffer.
  // Their addresses are the handles of recorded commands that the driver never saw.
  std::deque<api::Word> tokens_;
  std::set<api::Word> dropped_;
};

}  // namespace ocltst::fault
