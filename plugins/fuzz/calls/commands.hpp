// The function and the arguments that carry out a step, between the queue and the wait list.
#pragma once

#include "objects.hpp"

namespace ocltst::fuzz::calls {

class Commands {
 public:
  Commands(const Sequence& sequence, Script& script, Objects& objects)
      : sequence_(sequence), script_(script), objects_(objects) {}

  // A read or a write, of which `host` is the array.
  Statement transfer(const Step& step, const std::string& host);
  // A copy, a fill or a launch, which a command buffer takes with the same arguments.
  Statement on_device(const Step& step);
  Statement migration(const Step& step);

  struct Map {
    // The start of a row of the region.
    Argument row(size_t y, size_t z) const;

    Statement map;
    Statement unmap;
    Argument pointer;
    // The variables that hold the steps along y and z.
    std::string row_pitch;
    std::string slice_pitch;
  };
  Map map(const Step& step);

  // The memory object, or the address in SVM.
  Argument operand(const Side& side);

 private:
  Statement copy(const Step& step);
  Statement fill(const Step& step);
  Statement launch(const Step& step);

  const Sequence& sequence_;
  Script& script_;
  Objects& objects_;
};

}  // namespace ocltst::fuzz::calls
