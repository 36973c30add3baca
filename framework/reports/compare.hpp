#pragma once

#include <ocltst/reports/report.hpp>

namespace ocltst::reports {

// Prints what changed, and returns the number of regressions.
uint64_t compare(Source& before, Source& after);

}  // namespace ocltst::reports
