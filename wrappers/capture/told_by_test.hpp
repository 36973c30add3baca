// What a sub-test tells of itself, as a capture stores it.
#pragma once

#include <ocltst/abi/module.h>
#include <ocltst/trace/writer/stream.hpp>

namespace ocltst::capture {

// `expectation` may be null.
void store_failure(trace::Stream& stream, const ocltst_expectation* expectation);

void store_gl_call(trace::Stream& stream, const ocltst_gl_call& call);

}  // namespace ocltst::capture
