// Where the data of two captures parts, in calls that are otherwise the same.
#pragma once

#include "strands.hpp"

namespace ocltst::trace {

struct Parting {
  uint64_t call = UINT64_MAX;  // The earlier of the two.
  std::string text;
};

// Both have been read to their end. No text if the data agrees. Throws a message for the user on damage.
Parting find_data_parting(StrandReader& first, StrandReader& second);

}  // namespace ocltst::trace
