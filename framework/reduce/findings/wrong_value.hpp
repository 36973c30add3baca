// Traces the value on which a check failed back to where the driver gave it.
#pragma once

#include "recorded_failure.hpp"

namespace ocltst::findings {

// One of the three is set.
struct Source {
  const replay::Step* read = nullptr;  // A step that has what a read, a map or a command left.
  const Given* given = nullptr;
  const GlStep* gl_step = nullptr;
  uint64_t offset = 0;
  uint64_t size = 0;
  bool is_certain = false;  // The check looked at that very place, or at a copy of all of it.
};

// `message` is the failure's. Nothing if the test has worked the value out, or several places may have given
// it.
std::optional<Source> source_of_value(const replay::Script& script, const RecordedFailure& record,
                                      std::string_view message);

// The last answer that is the text on which the check failed, or null.
const Given* source_of_text(const RecordedFailure& record);

}  // namespace ocltst::findings
