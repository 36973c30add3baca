#pragma once

#include <ocltst/api/call.hpp>

namespace ocltst::trace {

// Makes the driver call `handler` in the place of each callback that `call` registers. The handler gets a
// call whose function is the row KIND_callback and whose target is the program's own. user_data stays as it
// is, so nothing has to be freed, however often the driver calls. Returns false if a callback stays unseen.
bool intercept_callbacks(api::Call& call, api::CallHandler handler);

}  // namespace ocltst::trace
