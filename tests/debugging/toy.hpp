#pragma once

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

class ToySandbox : public Sandbox {
 protected:
  // Runs sub-tests on the toy driver, which does `deed`.
  Outcome on_toy(const std::string& deed, const std::string& options = "-t 'Work[0]'") const {
    return ocltst("-m debuggee --driver $TEST_LIB/libtoy.so " + options, "TOY=" + deed);
  }
};

}  // namespace ocltst::testing
