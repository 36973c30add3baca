#pragma once

#include <functional>

#include <ocltst/api/call.hpp>

namespace ocltst::fault {

// Makes a call that updates recorded commands, less the structs that are about those which are left out. The
// program's own structs stay as they are.
void update_all_but(api::Call& call, const std::function<bool(api::Word command)>& is_left_out);

}  // namespace ocltst::fault
