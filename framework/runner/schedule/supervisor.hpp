#pragma once

#include <memory>
#include <optional>
#include <span>

#include <ocltst/process/worker.hpp>

#include "device_check.hpp"
#include "job.hpp"
#include "result_builder.hpp"
#include "spares.hpp"

namespace ocltst::runner {

// Gets a batch of jobs done by one worker at a time, which it replaces whenever it must.
class Supervisor {
 public:
  // `first_worker` may be null. If not, it has run no sub-test.
  Supervisor(const Rules& rules, JobObserver& observer, std::unique_ptr<Worker> first_worker,
             Spares* spares = nullptr);

  // The jobs are of one test and one setting, and last until `is_free`.
  void give(std::span<const Job> batch);
  bool is_free() const { return pending_.empty(); }

  // Has a free supervisor's worker exit.
  void dismiss();
  bool has_worker() const { return worker_ || check_; }
  // When its worker crashed or hung, until the device is known to have outlived that. Else infinite.
  double doubting_since() const;

  void add_descriptors(std::vector<pollfd>& descriptors) const;
  // Deals with what the worker has sent, and with its end or its time-out. A failure waits while
  // `device_is_in_doubt` after another's crash, of which it may be a mere victim.
  void attend(bool device_is_in_doubt = false);

 private:
  enum class State {
    idle,
    preparing,  // Loading the driver and the module for a batch.
    running,
    leaving,   // Asked to exit.
    spent,     // Saw a failure, and exits by itself.
    checking,  // Died in a job, whose result waits for the device to answer.
  };

  void enter(State state);
  void send_pending();
  void handle(const protocol::Event& event);
  void finish_job(const protocol::Finished& finished);
  void report_job();
  void bury_worker();
  void lose_job();
  void settle_lost_job(std::unique_ptr<Worker> next);
  void start_afresh(std::unique_ptr<Worker> next);
  void doubt_job();
  void report_problem();
  double time_allowed() const;

  const Rules& rules_;
  JobObserver& observer_;
  Spares* spares_;
  std::unique_ptr<Worker> worker_;
  std::optional<DeviceCheck> check_;
  double lost_at_ = 0;
  bool is_held_back_ = false;
  State state_ = State::idle;
  double since_ = 0;
  std::span<const Job> pending_;
  std::optional<ResultBuilder> result_;  // Of the first pending job, once it has been sent.
  std::deque<Subtest> history_;
  std::optional<Job> last_job_;  // The last that this worker finished.
  bool has_lost_a_worker_ = false;
  // This worker has outlasted a failure, which may be why a later job harms it.
  bool is_tainted_ = false;
  std::string doubted_end_;  // How the first pending job ended in a tainted worker.
};

}  // namespace ocltst::runner
