// The real ICD loader, at the end of the chain.
#pragma once

#include <CL/cl_icd.h>

#include <string>

namespace ocltst::dispatch {

struct Loader {
  std::string path;
  cl_icd_dispatch table;  // A function that the loader lacks fails with CL_INVALID_OPERATION.
};

// Opens the libOpenCL.so.1 that the program would have got without us. That loads no driver yet.
// Throws std::runtime_error.
Loader open_loader();

}  // namespace ocltst::dispatch
