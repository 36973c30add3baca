// A sub-test's failure as its capture has it: the C files that may show it, and whether a run of one does.
#pragma once

#include <ocltst/replay/emit/c_source.hpp>
#include <ocltst/replay/script/candidate.hpp>
#include <ocltst/results/records.hpp>
#include <ocltst/runner/program/program.hpp>

#include "check.hpp"
#include "selections.hpp"

namespace ocltst::findings {

class Showing {
 public:
  // Throws Obstacle, or a message for the user if the capture is damaged.
  Showing(const std::filesystem::path& capture, results::Result result);
  Showing(const Showing&) = delete;
  Showing& operator=(const Showing&) = delete;

  const replay::Script& script() const { return script_; }
  const results::Result& result() const { return result_; }
  const Selections& selections() const { return *selections_; }

  // The smallest first. With each, a right driver does what it does in the sub-test.
  std::vector<replay::Candidate> candidates() const;
  // What fewer calls must keep for that to hold.
  replay::Selection required() const;
  // Whether the failure may be the compiler's, and shows with no knowledge of what a kernel should compute.
  bool may_shrink_kernel() const;

  // Throws std::runtime_error if there can be none.
  std::string source(const replay::Candidate& candidate, replay::CProgram program) const;
  bool is_shown_by(const runner::ProgramOutcome& outcome, std::string_view source) const;

 private:
  const replay::Step& failing() const { return script_.steps[failing_]; }
  void demand_only_what_is_right();
  bool depends_on_timing() const;
  bool has_launch() const;
  bool ends_in_same_call(const runner::ProgramOutcome& outcome) const;
  bool fails_at_check(const runner::ProgramOutcome& outcome, std::string_view source) const;

  results::Result result_;
  replay::Script script_;
  RecordedFailure record_;
  std::optional<Check> check_;  // Nothing for a crash or a hang.
  replay::Index failing_ = replay::none;
  std::optional<Selections> selections_;
};

}  // namespace ocltst::findings
