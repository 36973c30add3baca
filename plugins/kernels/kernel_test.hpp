// What the tests of this module share.
#pragma once

#include <ocltst/sdk/test.hpp>

#include "lane.hpp"

class KernelTest : public ocltst::Test {
 protected:
  // The newest OpenCL C that newest_c_option() gives: 110, 120, 200 or 300.
  int c_version();
  void require_c_version(int least);
  // The build options that define HAS_LONG and HAS_DOUBLE for lanes.clh.
  std::string type_options();

  void require_group(const cl::Kernel& launched, const cl::NDRange& local);
  static size_t volume(const cl::NDRange& range);
};
