// Draws what the members of a team bring to a call.
#pragma once

#include "functions.hpp"

// Each kind of input has a few patterns, which the teams of a launch take in turn by their `serial` number.

// Leaves some members out: any of them, or if `as_one`, all or none.
void draw_activity(Meeting& call, size_t serial, bool as_one, ocltst::Random& random);
void draw_values(Meeting& call, size_t serial, Function::Values kind, clc::Type type, ocltst::Random& random);
// After the activity.
void draw_indices(Meeting& call, Function::Index kind, ocltst::Random& random);
