#pragma once

#include <string>
#include <vector>

#include <ocltst/results/records.hpp>

#include "selection.hpp"

namespace ocltst::runner {

// Keeps the sub-tests of part `number` of `of`, counted from 1. The parts are equal in count or, given the
// folder of an earlier run, in time. The same inputs give the same parts on every machine.
results::Shard keep_shard(std::vector<Subtest>& subtests, uint32_t number, uint32_t of,
                          const std::string& earlier_run);

}  // namespace ocltst::runner
