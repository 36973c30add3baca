// AMD's tests have constructors with no parameters, and some of those look for their device. This is how
// BaseTestImp's learns of it in time.
#pragma once

#include <CL/cl.h>

#include <ocltst/abi/module.h>

namespace ocltst::amd {

struct Construction {
  cl_device_type device_type = CL_DEVICE_TYPE_GPU;
  const ocltst_host* host = nullptr;
  bool is_for_listing = false;
};

inline thread_local Construction construction;

}  // namespace ocltst::amd
