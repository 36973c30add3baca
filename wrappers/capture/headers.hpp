// Stores the headers that a build reads from disk.
#pragma once

#include <map>
#include <mutex>

#include "captured_call.hpp"

namespace ocltst::capture {

// It keeps the sources itself: a handle that the program passes may be one that the driver would crash on.
class Headers {
 public:
  // After a call that has made a program, from source or not.
  void note_program(const CapturedCall& captured);
  // Before a build, which may not return.
  void attach_to_build(const CapturedCall& captured);

 private:
  std::string source_of(api::Word program);

  std::mutex mutex_;
  std::map<api::Word, std::string> sources_;
};

}  // namespace ocltst::capture
