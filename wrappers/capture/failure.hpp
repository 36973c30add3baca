#pragma once

#include <ocltst/abi/module.h>
#include <ocltst/trace/format/capture_format.hpp>

namespace ocltst::capture {

// What a failing check had wanted, as a capture stores it. `expectation` may be null.
Failure failure_of(const ocltst_expectation* expectation);

}  // namespace ocltst::capture
