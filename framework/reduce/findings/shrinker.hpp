// Looks for the smallest C file that shows a sub-test's failure. Each is built and run.
#pragma once

#include <set>

#include <ocltst/reduce/call_search.hpp>

#include "bench.hpp"
#include "showing.hpp"

namespace ocltst::findings {

struct Reproducer {
  std::string source;
  bool is_steady = true;  // It failed each time.
};

class Shrinker final : public reduce::CallSearch {
 public:
  struct Setting {
    const Bench& bench;
    std::filesystem::path folder;
    replay::CProgram program;
    double patience_seconds;                      // For one run.
    std::function<void(const Reproducer&)> keep;  // Is given each that is better than the last.
  };

  Shrinker(const Showing& showing, Setting setting);

  // Throws Obstacle if no file shows it.
  void find();
  // Both end soon after the deadline, in watch_time.
  void take_out_calls(double deadline);
  void shrink_kernel(const std::filesystem::path& capture, double deadline);

 private:
  const replay::Script& script() const override { return showing_.script(); }
  uint32_t workers() const override { return 1; }
  const replay::Selection& required() const override { return required_; }
  const replay::Candidate& current() const override { return current_; }
  std::optional<size_t> offer(std::vector<replay::Candidate> wanted) override;

  bool try_candidate(const replay::Candidate& candidate, bool may_be_invalid);
  bool try_source(const std::string& source, bool may_be_invalid);
  bool misuses_opencl(const std::filesystem::path& program) const;

  const Showing& showing_;
  Setting setting_;
  replay::Selection required_;
  replay::Candidate current_;
  std::optional<Reproducer> best_;
  std::set<replay::Selection> tried_;
  std::string last_refusal_;
  double deadline_ = 0;
};

// Such as "passed", or the line with which it failed.
std::string ending_of(const runner::ProgramOutcome& outcome);

}  // namespace ocltst::findings
