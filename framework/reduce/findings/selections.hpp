// Parts of a script with which a right driver does at one step what it does in the whole.
#pragma once

#include <ocltst/replay/script/selection.hpp>

namespace ocltst::findings {

class Selections {
 public:
  Selections(const replay::Script& script, replay::Index failing);

  // Enough for a crash: the makers of the step's objects, and one write of what it reads.
  replay::Selection needs() const;
  // Every write that the step's data may come from.
  replay::Selection writes() const;
  // Every call that may have changed its objects; and the same also for the last command before it.
  replay::Selection causes() const;
  replay::Selection causes_with_last_command() const;
  // All before it but queries, and references that are taken and given back.
  replay::Selection deeds() const;
  replay::Selection whole() const;

  // Takes out what lacks its needs, and all after the failure. Nothing if the failing step would go.
  std::optional<replay::Selection> closed(replay::Selection wanted) const;

 private:
  replay::Selection without_retains(replay::Selection selection) const;

  const replay::Script& script_;
  replay::Index failing_;
  replay::Selector selector_;
};

}  // namespace ocltst::findings
