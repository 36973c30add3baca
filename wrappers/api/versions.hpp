// A provisional function has a row for each version of its prototype. The driver decides which one holds.
#pragma once

#include <CL/cl_icd.h>

#include <optional>
#include <string_view>

#include "table.hpp"

namespace ocltst::api {

// That of the first device of the platform to list the extension with a version.
std::optional<cl_version> listed_version(std::string_view extension, cl_platform_id platform,
                                         const cl_icd_dispatch& driver);

// The row of `function` for the version of its extension that the platform's devices list. With none
// listed, today's.
const Function& version_for(const Function& function, cl_platform_id platform, const cl_icd_dispatch& driver);

// All of them, today's first.
std::vector<const Function*> versions_of(const Function& function);

}  // namespace ocltst::api
