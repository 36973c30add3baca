#pragma once

#include <CL/cl.h>

namespace ocltst::glshare {

// Thrown inside the wrapper and returned by the entry point.
struct Refusal {
  cl_int code;
};

inline void refuse_unless(bool condition, cl_int code) {
  if (!condition) throw Refusal{code};
}

inline void refuse_on_error(cl_int code) { refuse_unless(code == CL_SUCCESS, code); }

}  // namespace ocltst::glshare
