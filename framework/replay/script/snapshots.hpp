// What a capture with outputs says about the memory around each command.
#pragma once

#include "script.hpp"

namespace ocltst::replay {

bool has_outputs(const Script& script);

// The commands whose effect on memory the capture does not hold.
size_t count_missed_commands(const Script& script);

struct Held {
  capture::Extent extent;
  std::string bytes;
};

// All of the object, as the command at `position` found it or left it. Nothing if the capture does not tell.
std::optional<Held> held_before(const Script& script, Index position, Index object);
std::optional<Held> held_after(const Script& script, Index position, Index object);

// The objects that a command names, each once.
std::vector<Index> objects_used_by(const Step& command);

}  // namespace ocltst::replay
