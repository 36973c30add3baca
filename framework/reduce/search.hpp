// The smallest candidate so far that shows a failure. A pass offers it others.
#pragma once

#include <unordered_set>

#include "failure.hpp"

namespace ocltst::reduce {

class Search {
 public:
  Search(Failure& failure, uint32_t workers);

  const Failure& failure() const { return failure_; }
  const replay::Script& script() const { return failure_.script(); }
  // How many candidates run side by side.
  uint32_t workers() const { return workers_; }
  // The step that every candidate keeps, or `none`; and all that must stay with it.
  replay::Index failing() const { return failing_; }
  const replay::Selection& required() const { return required_; }

  // Nothing until a candidate has passed every check, which the whole capture may not.
  const std::optional<Witness>& best() const { return best_; }
  const replay::Candidate& current() const { return (best_ ? *best_ : failure_.first()).candidate; }
  // Such as "6 calls" or "6 calls on 2 threads".
  std::string describe_current() const;

  // Closes the selection of each. The first that still shows the failure becomes the current one, and its
  // position is given.
  std::optional<size_t> offer(std::vector<replay::Candidate> wanted);

 private:
  Failure& failure_;
  uint32_t workers_;
  replay::Index failing_;
  replay::Selection required_;
  std::optional<Witness> best_;
  std::unordered_set<std::string> refuted_;  // Encoded.
  size_t tries_ = 0;
};

}  // namespace ocltst::reduce
