// Stores enough of GL and EGL objects for a replay to put plain ones in their place.
#pragma once

#include "arrivals.hpp"

namespace ocltst::capture {

// After a call that has made one.
void attach_shape(const CapturedCall& captured);

// Enqueues reads of the objects: just after an acquire, or just before a release.
void read_shared_objects(const CapturedCall& captured, Arrivals& arrivals);

}  // namespace ocltst::capture
