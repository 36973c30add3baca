#pragma once

#include "environment.hpp"

namespace ocltst::runner {

// A sanitizer's runtime must be the first library of a process, which a driver's never is. This gives what
// puts it there, if `driver` links one. With no driver, it looks at those that are installed.
const Environment& sanitizer_environment(const std::string& driver);

}  // namespace ocltst::runner
