// What the tests of this module share.
#pragma once

#include <ocltst/clc/ranges.hpp>
#include <ocltst/clc/types.hpp>
#include <ocltst/sdk/test.hpp>

using namespace clc;

// How many values a test of every width takes: each width divides it.
inline constexpr size_t kValueCount = 48 * 32;

class KernelTest : public ocltst::Test {
 protected:
  // The build options that define HAS_LONG and HAS_DOUBLE for lanes.clh.
  std::string type_options();
};
