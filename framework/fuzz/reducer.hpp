#pragma once

#include <vector>

#include "case_rig.hpp"

namespace ocltst::fuzz {

// `steps` starts with a case that fails. Appends ever smaller ones with the same symptom, each as soon as it
// is found, until no candidate of the last has it or the time for one reduction is up.
void reduce(CaseRig& rig, std::vector<CaseRun>& steps);

}  // namespace ocltst::fuzz
