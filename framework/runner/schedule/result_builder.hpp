#pragma once

#include <string>

#include <ocltst/process/post_mortem.hpp>
#include <ocltst/results/diagnosis.hpp>

#include "job.hpp"

namespace ocltst::runner {

// Gathers what is heard of one sub-test into its result. The first failure decides the status, and what
// goes wrong later is appended to its message.
class ResultBuilder {
 public:
  explicit ResultBuilder(const Job& job);

  void add(const protocol::Remark& remark);
  void add(const protocol::Measured& measured);
  void add_output(std::string_view output) { result_.output += output; }
  void finish(const protocol::Finished& finished);
  void lose_worker(PostMortem post_mortem, bool timed_out, double seconds);

  bool has_failed() const { return is_failure(result_.status); }
  results::Result take();

 private:
  void fail(results::Status status, const std::string& message);
  void explain(const protocol::Explanation& said);
  void attach_stacks(const std::string& stacks);
  bool has_room(size_t bytes);

  const Job* job_;
  results::Result result_;
  results::Testimony testimony_;
  std::string extensions_;  // Those under test.
  size_t bytes_ = 0;
  size_t left_out_ = 0;
};

}  // namespace ocltst::runner
