// A sub-test's calls of OpenGL as C, which needs neither its headers nor its libraries to build.
#pragma once

#include <ocltst/replay/emit/c_source.hpp>

#include "recorded_failure.hpp"

namespace ocltst::findings {

// Of the array that has the data of the record's GL step at that place.
std::string gl_data_name(size_t place);

// Gives the script's calls the file's own GL context and fences. Throws Obstacle if C cannot repeat a GL
// call.
void use_own_gl_objects(replay::Script& script, const RecordedFailure& record);

// Puts the calls between those of an arranged script.
void add_gl_calls(replay::CAdditions& additions, const replay::Script& arranged,
                  const RecordedFailure& record);

}  // namespace ocltst::findings
