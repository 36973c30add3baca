// The parts of the HTML report that are plain HTML, and so can be read where scripts and styles are blocked.
#pragma once

#include <string>

#include <ocltst/reports/page_overview.hpp>
#include <ocltst/reports/report.hpp>

namespace ocltst::reports {

// The verdict, and each device with its driver and totals. After the last record of `run`.
std::string summary_markup(const Source& run, const Overview& overview);

// Problems, causes and findings. The page's script puts its own views in their place.
std::string causes_markup(const Overview& overview);

}  // namespace ocltst::reports
