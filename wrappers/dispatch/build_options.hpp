#pragma once

#include <CL/cl_icd.h>

namespace ocltst::dispatch {

// Makes `table` add OCLTST_BUILD_OPTIONS, if set, to every build and compilation. Linking has options of its
// own.
void add_build_options(cl_icd_dispatch& table);

}  // namespace ocltst::dispatch
