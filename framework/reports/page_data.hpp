#pragma once

#include <ostream>

#include <ocltst/reports/page_overview.hpp>
#include <ocltst/reports/report.hpp>

namespace ocltst::reports {

// Reads all of `run`, and writes the JSON array that page/script/run.js reads.
Overview write_page_data(Source& run, std::ostream& stream);

}  // namespace ocltst::reports
