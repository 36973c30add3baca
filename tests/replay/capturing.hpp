#pragma once

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

class Capturing : public Sandbox {
 protected:
  // Into the folder `run`. The wrappers stand for the driver.
  Outcome capture(const std::string& scenarios, const std::string& wrappers = "") const {
    return shell("ocltst exec --wrap capture " + wrappers + " --out run -- captured_program " + scenarios);
  }

  // Builds out.c as its comment says, and runs it under the options of `ocltst exec`.
  Outcome run_c(const std::string& options = "") const {
    return shell("{ [[ a.out -nt out.c ]] || cc -Wall -Werror out.c -lOpenCL; } && ocltst exec " + options +
                 " -- ./a.out");
  }
};

}  // namespace ocltst::testing
