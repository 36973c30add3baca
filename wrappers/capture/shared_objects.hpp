// Stores enough of objects that belong to another API, such as GL, for a replay to put plain ones in their
// place.
#pragma once

#include "arrivals.hpp"

namespace ocltst::capture {

// After any call that has succeeded. It does nothing unless the call has made one.
void attach_shape(const CapturedCall& captured);

// Enqueues reads of the objects: just after an acquire, or just before a release.
void read_shared_objects(const CapturedCall& captured, Arrivals& arrivals);

}  // namespace ocltst::capture
