// Checks what a module says of its tests. Each function throws a message for the module's author.
#pragma once

#include <vector>

#include <ocltst/abi/module.h>
#include <ocltst/protocol/listing.hpp>

namespace ocltst::worker {

// `room` is the number of sub-tests that the module may still add.
protocol::TestInfo read_test_info(const ocltst_test_info& test, uint64_t room);

void require_usable_ids(const std::vector<protocol::TestInfo>& tests);

}  // namespace ocltst::worker
