#pragma once

#include <ocltst/reduce/draft/messages.hpp>

namespace ocltst::reduce {

// Throws if libclang refuses the request's arguments.
EditorAnswer answer_to(const EditorRequest& request);

}  // namespace ocltst::reduce
