// The fixture of tests that run the module watchedcases, above the modern layer and a vendor's functions.
#pragma once

#include "extensions.hpp"

namespace ocltst::testing {

class Watched : public Modern {
 protected:
  Outcome cases(const std::string& verb, const std::string& options) const {
    write("rows",
          "clMirrorACME(mem a, mem b, size n, out host c[n], queue q, EVENTS) -> status"
          " {enqueues reads(a size=n) writes(b size=n)}; -9000\n"
          "clJotACME(mem a, mem b, size n, handle:command_buffer c, SYNC_POINTS) -> status"
          " {records reads(a size=n) writes(b size=n)}\n"
          "clDiscardACME(released handle:command_buffer c) -> status {}\n");
    return ocltst(verb + " -m watchedcases " + options + " --wrap $TEST_LIB/libacme.so",
                  "OCLTST_FUNCTIONS=rows OPENCL_LAYERS=$TEST_LIB/libmodern.so");
  }
};

}  // namespace ocltst::testing
