// The smallest candidate so far that shows a failure. A pass offers it others.
#pragma once

#include <unordered_set>

#include "call_search.hpp"
#include "failure.hpp"

namespace ocltst::reduce {

class Search final : public CallSearch {
 public:
  Search(Failure& failure, uint32_t workers);

  const Failure& failure() const { return failure_; }
  const replay::Script& script() const override { return failure_.script(); }
  uint32_t workers() const override { return workers_; }
  // The step that every candidate keeps, or `none`; and all that must stay with it.
  replay::Index failing() const { return failing_; }
  const replay::Selection& required() const override { return required_; }

  // Nothing until a candidate has passed every check, which the whole capture may not.
  const std::optional<Witness>& best() const { return best_; }
  const replay::Candidate& current() const override { return (best_ ? *best_ : failure_.first()).candidate; }
  // Such as "6 calls" or "6 calls on 2 threads".
  std::string describe_current() const;

  std::optional<size_t> offer(std::vector<replay::Candidate> wanted) override;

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
