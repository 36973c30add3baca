// The failure that a capture shows on a device, and whether a part of the capture still shows it.
#pragma once

#include <ocltst/replay/judge/replay_common.hpp>

namespace ocltst::reduce {

using replay::Replay;
using replay::ReplayOutcome;
using replay::ReplaySide;

// A run that has shown the failure.
struct Witness {
  replay::Candidate candidate;  // Of the failure's script.
  Replay replay;                // On the suspect.
  ReplayOutcome outcome;
};

using Witnesses = std::vector<std::optional<Witness>>;

// With a reference, a part is first replayed there, under the capture wrapper. The suspect then replays that
// capture, and so is compared with what the reference did with the very same calls. Without one, what is
// right is what the capture recorded, or what its sub-test's failing check wanted.
class Failure {
 public:
  // Throws a message for the user if the capture shows none.
  Failure(replay::ReplayRig& rig, const replay::ReplayOptions& options, const ReplaySide& suspect,
          const ReplaySide* reference);

  const replay::Script& script() const { return script_; }
  const replay::Selector& selector() const { return *selector_; }
  const Witness& first() const { return first_; }
  double timeout_seconds() const { return full_timeout_; }

  // Runs candidates side by side. Gives, for each, a witness or nothing.
  Witnesses try_all(const std::vector<replay::Candidate>& candidates);
  // What every part must keep, with the step that fails.
  replay::Selection required(replay::Index failing) const;
  // Runs it a few times as its C file would run, with all the time that the first run had.
  std::vector<ReplayOutcome> repeat(const Witness& witness);
  bool is_shown_by(const ReplayOutcome& outcome) const;
  // False if there are none. And without a reference, nothing would tell if other data made a kernel go
  // wrong.
  bool may_change_inputs(const replay::Selection& selection) const;
  // What `check` last held against a part that showed the failure, or would have been tried.
  const std::string& last_misuse() const { return last_misuse_; }

 private:
  void take(const std::filesystem::path& capture, replay::Script script);
  void record_reference(const replay::ReplayOptions& options);
  void find(bool may_free_threads);
  // Each says whether the failure shows, with the threads of first_.
  bool find_alone();
  bool find_beside_reference();
  bool run_first();
  void refuse_if_unstable(const std::filesystem::path& capture) const;
  [[noreturn]] void refuse_for_no_failure() const;
  void refuse_what_takes_a_reference() const;
  bool runs_free() const { return first_.candidate.threading == replay::Threading::free; }
  void leave_out_unrepeatable_reads();
  void find_in_recorded_data();
  void refuse_to_demand_a_failed_build() const;
  void forget_frames_that_vary();
  bool depends_on_history() const;
  void keep_those_that_show(Witnesses& witnesses);
  bool is_clean(const ReplayOutcome& outcome);

  replay::ReplayRig& rig_;
  const ReplaySide* reference_;
  replay::Script script_;
  std::optional<replay::Selector> selector_;
  std::optional<replay::Demand> demand_;  // Of the capture that the user gave.
  Witness first_;
  bool has_sifted_reads_ = false;
  double full_timeout_ = 0;
  double suspect_timeout_ = 0;
  double reference_timeout_ = 0;
  std::string last_misuse_;
};

}  // namespace ocltst::reduce
