// The fixture of tests that run modern_program, once for each extension, above the layer that offers them.
#pragma once

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

class Modern : public Sandbox {
 protected:
  Outcome with_layer(const std::string& command) const {
    return shell("export OPENCL_LAYERS=$TEST_LIB/libmodern.so\n" + command);
  }
};

class EachExtension : public Modern, public ::testing::WithParamInterface<std::string> {
 protected:
  static std::string program() { return "modern_program " + GetParam(); }
};

#define OCLTST_FOR_EACH_EXTENSION(Suite)                                                                 \
  INSTANTIATE_TEST_SUITE_P(                                                                              \
      , Suite,                                                                                           \
      ::testing::Values("command_buffer", "mutable_dispatch", "device_usm", "shared_usm", "unified_svm", \
                        "device_address", "semaphore", "external_memory"),                               \
      [](const auto& one) { return one.param; })

}  // namespace ocltst::testing
