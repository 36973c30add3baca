// The program's own mistakes, as the capture and memcheck tell of them.
#pragma once

#include "replay_rig.hpp"

namespace ocltst::replay {

struct Mistake {
  std::string code;  // One of memcheck's.
  std::string text;
  // The one at fault, and for a race the other. memcheck tells of a kernel or a function once, so also their
  // later calls.
  std::vector<Index> commands;
};

// Those that only the capture could see.
std::vector<Mistake> recorded_mistakes(const Script& script);

// Moves out of `notes` those of memcheck about a result that is, or may be, undefined. They are from a replay
// of the whole script.
std::vector<Mistake> take_mistakes(const Script& script, std::vector<runner::WrapperNote>& notes);

}  // namespace ocltst::replay
