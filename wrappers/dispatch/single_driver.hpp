// Stands in for the ICD loader under --driver. Loaders differ in which variables they honour, and none says
// why it passed over a driver.
#pragma once

#include "loader.hpp"

namespace ocltst::dispatch {

// Opens the driver's library, and no other. Throws std::runtime_error with the reason if it cannot be used.
Loader open_single_driver(const std::string& library);

}  // namespace ocltst::dispatch
