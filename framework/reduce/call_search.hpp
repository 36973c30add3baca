// What a search for fewer calls needs of whoever judges its candidates.
#pragma once

#include <ocltst/replay/script/candidate.hpp>

namespace ocltst::reduce {

class CallSearch {
 public:
  virtual const replay::Script& script() const = 0;
  // How many candidates run side by side.
  virtual uint32_t workers() const = 0;
  virtual const replay::Selection& required() const = 0;
  virtual const replay::Candidate& current() const = 0;

  // Closes the selection of each. The first that still shows the failure becomes the current one, and its
  // position is given.
  virtual std::optional<size_t> offer(std::vector<replay::Candidate> wanted) = 0;

 protected:
  ~CallSearch() = default;
};

void take_out_calls(CallSearch& search);

}  // namespace ocltst::reduce
