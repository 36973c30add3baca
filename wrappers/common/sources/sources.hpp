// What a build gives the compiler.
#pragma once

#include <functional>

#include <ocltst/api/call.hpp>
#include <ocltst/kernel_source/preprocessor.hpp>

namespace ocltst::common {

// Of a call that builds or compiles, which the driver may yet refuse. `source_of` is given programs.
kernel_source::Build build_of(const api::Call& call, const std::function<std::string(api::Word)>& source_of);

}  // namespace ocltst::common
