// A variant of a script: some of its steps, with changes. It is small, and is what a player is sent.
#pragma once

#include "exchange.hpp"
#include "selection.hpp"

namespace ocltst::replay {

// One change to a script as it was loaded. Whoever makes it keeps the calls valid, as by a size that the data
// still covers.
struct Patch {
  enum class Kind : uint8_t { data, text, number };

  Kind kind = Kind::data;
  Index target = none;  // The data, or the step.
  Index position = 0;   // Of the step's operand.
  Index item = none;    // Of that operand, if it is an array or a struct.
  api::Word number = 0;
  std::string bytes;
};

// The data keeps its size, and is filled with the pattern.
Patch other_data(Index data, std::string pattern);
// For a parameter that takes a text, such as a build's options, or a program's source in any number of them.
Patch other_text(Index step, size_t position, std::string text);
Patch other_number(Index step, size_t position, api::Word number, Index item = none);

// Throws std::invalid_argument for one that does not fit the script.
void apply_patches(Script& script, const std::vector<Patch>& patches);

struct StepRange {
  Index first = none;
  Index last = none;
};

struct Candidate {
  Selection selection;  // Closed, or empty for all.
  std::vector<Patch> patches;
  Threading threading = Threading::ordered;
  StepRange cut;  // If there is one, it is cut out of a script with outputs, in the place of a selection.
};

// For another process of the same build.
std::string encoded(const Candidate& candidate);
Candidate decoded_candidate(std::string_view bytes);

}  // namespace ocltst::replay
