#pragma once

#include "driver.hpp"
#include "launch.hpp"

namespace ocltst::memcheck {

// Keeps the next command of an in-order queue from starting, and what a launch uses from going away, until
// it is destroyed.
class Hold {
 public:
  // Throws Obstacle.
  Hold(cl_command_queue queue, std::span<const api::Word> awaited, const Launch& launch);

  // All that the command follows.
  const std::vector<OwnedEvent>& events() const { return events_; }

 private:
  struct Opener {
    void operator()(cl_event gate) const;
  };

  std::vector<OwnedEvent> events_;
  std::vector<OwnedMemory> objects_;
  OwnedProgram program_;
  std::unique_ptr<_cl_event, Opener> gate_;
};

}  // namespace ocltst::memcheck
