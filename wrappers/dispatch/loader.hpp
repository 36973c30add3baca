// The real ICD loader, at the end of the chain.
#pragma once

#include <string>

#include <ocltst/api/dispatch_table.hpp>

namespace ocltst::dispatch {

struct Loader {
  std::string path;
  api::DispatchTable table;  // A function that the loader lacks fails with CL_INVALID_OPERATION.
};

// Opens the libOpenCL.so.1 that the program would have got without us. That loads no driver yet.
// Throws std::runtime_error.
Loader open_loader();

}  // namespace ocltst::dispatch
