// Calls that end otherwise than the driver would have them: in an error, or in a false success.
#pragma once

#include <CL/cl.h>

#include <mutex>
#include <set>

#include <ocltst/api/call.hpp>

namespace ocltst::fault {

class Failures {
 public:
  // In place of the call: leaves its outputs as a driver that returns `error` does.
  void fail(api::Call& call, int32_t error);

  // Sees each call that was made. After a failed build, has the program's status and log say so.
  void follow(api::Call& call);

 private:
  std::mutex mutex_;
  std::set<api::Word> failed_builds_;
};

// After the call: turns its failure into success. Says whether it had failed.
bool hide_failure(api::Call& call);

}  // namespace ocltst::fault
