#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>

#include <ocltst/process/environment.hpp>
#include <ocltst/programs/convention.hpp>
#include <ocltst/protocol/posix.hpp>

namespace ocltst::programs {

// A test program, started from its own folder with no shell. The worker's guard ends whatever it leaves
// behind.
class Child {
 public:
  // Throws std::runtime_error, for the user, if it does not start.
  Child(const std::filesystem::path& program, Words arguments, const runner::Environment& environment);

  pid_t id() const { return id_; }

  // Hands both its streams to `take` until it ends, and gives its status as from waitpid. `take` is also
  // called with nothing, several times a second.
  int wait(const std::function<void(std::string_view)>& take);

 private:
  protocol::Descriptor output_;
  pid_t id_ = 0;
};

}  // namespace ocltst::programs
