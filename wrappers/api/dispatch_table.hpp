// The dispatch table of OpenCL 3.1, also where the headers end with 3.0.
#pragma once

#include <CL/cl_icd.h>

#include <algorithm>
#include <cstddef>

// The one function that 3.1 adds. It was an extension before.
extern "C" decltype(clGetKernelSuggestedLocalWorkSizeKHR) clGetKernelSuggestedLocalWorkSize;

namespace ocltst::api {

struct DispatchTable : cl_icd_dispatch {
  void* beyond_older_headers;
};

// The position of a function in the table. One that the headers lack follows their last.
#define OCLTST_SLOT(name)                            \
  []<typename Known = cl_icd_dispatch>() constexpr { \
    if constexpr (requires { &Known::name; }) {      \
      return offsetof(Known, name) / sizeof(void*);  \
    } else {                                         \
      return sizeof(Known) / sizeof(void*);          \
    }                                                \
  }()

inline constexpr cl_uint slot_count =
    std::max(sizeof(cl_icd_dispatch) / sizeof(void*), OCLTST_SLOT(clGetKernelSuggestedLocalWorkSize) + 1);

// A dispatch table as the array of addresses that it is.
using Slot [[gnu::may_alias]] = void*;
inline Slot* slots(cl_icd_dispatch& table) { return reinterpret_cast<Slot*>(&table); }
inline const Slot* slots(const cl_icd_dispatch& table) { return reinterpret_cast<const Slot*>(&table); }

}  // namespace ocltst::api
