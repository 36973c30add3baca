// A call of a provisional function, as another version of its extension takes it.
#pragma once

#include "script.hpp"

namespace ocltst::replay {

// `row` is one of api::versions_of its function. Nothing if that has no place for the call's properties.
std::optional<Step> as_version(const Step& call, const api::Function& row);

}  // namespace ocltst::replay
