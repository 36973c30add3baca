// The names by which a campaign steers and groups call sequences.
#pragma once

#include "sequence.hpp"

namespace ocltst::fuzz::calls {

const Features& every_feature();
// What a sequence may use on the test's device.
Features features_of_device(Test& test);

// Writes and reads of plain buffers on one queue need none. What orders a step counts only where plan() uses
// it.
Features features_of(const Object& object);
Features features_of(const Sequence& sequence, const Step& step);
std::string feature_of(Means means);

}  // namespace ocltst::fuzz::calls
