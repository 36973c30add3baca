#pragma once

#include <vector>

#include <ocltst/api/call.hpp>

namespace ocltst::override {

// Takes out-of-order execution from the call's arguments. They may then point into `storage`.
void make_in_order(api::Call& call, std::vector<api::Word>& storage);

}  // namespace ocltst::override
