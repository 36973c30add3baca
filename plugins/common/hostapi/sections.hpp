// Where each function is specified.
#pragma once

#include <string>
#include <string_view>

namespace ocltst::hostapi {

// "OpenCL API, section 5.16: clFlush REQUIREMENT." Empty for a function that sections.cpp lacks.
std::string rule_of_function(std::string_view function, std::string_view requirement);

}  // namespace ocltst::hostapi
