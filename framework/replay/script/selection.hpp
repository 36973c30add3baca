// The parts of a script that make sense on their own.
#pragma once

#include "contents.hpp"
#include "script.hpp"

namespace ocltst::replay {

// For each step, whether it is kept.
using Selection = std::vector<bool>;

class Selector {
 public:
  enum class Needs : uint8_t { of_objects, also_of_contents };

  explicit Selector(const Script& script, Needs needs = Needs::also_of_contents);

  // The step and all that it needs: the makers of its objects, builds, kernel arguments, and whatever gave
  // the memory that it reads its contents.
  Selection needed_by(Index step) const;
  Selection with_needs(Selection needed) const;

  // The same, with every earlier step that may have changed those objects or their memory. With all of these,
  // a correct driver does at the step what it does in the whole script.
  Selection causes_of(Index step) const;

  // Takes out each step that needs one that is out. Nothing if a map would then lose its unmap, or a user
  // event its status.
  std::optional<Selection> closed(Selection wanted) const;

 private:
  // By root.
  struct Memory {
    std::map<Index, Contents> all;
    std::map<Index, Index> histories;
  };

  void add_needs_of_memory();
  // The command is the step itself, or one that the step runs.
  void add_reads(Memory& memory, const Step& step, const Step& command);
  void add_writes(Memory& memory, const Step& step, const Step& command);

  const Script& script_;
  // By step, and after those by history. A history stands for all the writes so far to one object: it needs
  // the last of them, and then the history before that. A write by a recorded command is there too: it needs
  // the step that runs the command, and the one that recorded it.
  std::vector<std::vector<Index>> needs_;
};

}  // namespace ocltst::replay
