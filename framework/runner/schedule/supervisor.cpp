#include "supervisor.hpp"

#include <fmt/core.h>

#include <cmath>

#include <ocltst/process/interruption.hpp>

#include "device_health.hpp"

namespace ocltst::runner {
namespace {

protocol::RunBatch batch_of(std::span<const Job> jobs) {
  const auto& [subtest, setting, place] = jobs.front();
  protocol::RunBatch batch{.module = subtest.module->file,
                           .test = subtest.test_index,
                           .test_name = subtest.test().name,
                           .device = setting->address(),
                           .gl = setting->gl,
                           .seed = setting->seed,
                           .files_folder = setting->run_folder + "/" + setting->files_folder};
  for (const Job& job : jobs) batch.numbers.push_back(job.subtest.number);
  return batch;
}

}  // namespace

Supervisor::Supervisor(const Rules& rules, JobObserver& observer, std::unique_ptr<Worker> first_worker,
                       Spares* spares)
    : rules_(rules), observer_(observer), spares_(spares), worker_(std::move(first_worker)) {}

void Supervisor::give(std::span<const Job> batch) {
  pending_ = batch;
  send_pending();
}

void Supervisor::dismiss() {
  if (!worker_ || state_ != State::idle) return;
  worker_->ask_to_exit();
  enter(State::leaving);
}

double Supervisor::doubting_since() const {
  if (check_) return lost_at_;
  return worker_ && worker_->is_dying() ? worker_->ended_at() : HUGE_VAL;
}

void Supervisor::add_descriptors(std::vector<pollfd>& descriptors) const {
  if (check_) check_->add_descriptors(descriptors);
  if (worker_ && !(is_held_back_ && worker_->has_ended())) worker_->add_descriptors(descriptors);
}

void Supervisor::attend(bool device_is_in_doubt) {
  if (check_ && check_->attend() && !device_is_in_doubt) {
    auto next = std::exchange(check_, std::nullopt)->take_worker();
    if (!next) spares_->dismiss();
    settle_lost_job(std::move(next));
    return send_pending();
  }
  if (!worker_) return;
  worker_->read();
  while (!(is_held_back_ = device_is_in_doubt && result_ && result_->has_failed())) {
    const auto event = worker_->next_event();
    if (!event) break;
    handle(*event);
  }
  if (is_held_back_) return;
  if (worker_->has_ended()) {
    bury_worker();
  } else if (state_ != State::idle && watch_time() - since_ > time_allowed()) {
    worker_->kill_for_timeout(time_allowed());
  }
  send_pending();
}

void Supervisor::enter(State state) {
  state_ = state;
  since_ = watch_time();
}

void Supervisor::send_pending() {
  if (pending_.empty() || state_ != State::idle || !observer_.wants_more()) return;
  const Setting* setting = pending_.front().setting;
  if (!worker_ && spares_ && has_lost_a_worker_) worker_ = spares_->take(pending_.front());
  if (!worker_) worker_ = std::make_unique<Worker>(setting->configuration);
  const bool suits =
      last_job_ ? last_job_->setting == setting : worker_->configuration() == setting->configuration;
  if (!suits || (is_tainted_ && last_job_->subtest.module != pending_.front().subtest.module)) {
    dismiss();
    return;
  }
  worker_->set_params(setting->configuration.params);
  observer_.starting(pending_.front());
  worker_->send(batch_of(rules_.isolate || rules_.one_at_a_time ? pending_.first(1) : pending_));
  result_.emplace(pending_.front());
  enter(State::preparing);
}

void Supervisor::handle(const protocol::Event& event) {
  if (!result_) return;
  if (const auto* remark = std::get_if<protocol::Remark>(&event)) {
    result_->add(*remark);
  } else if (const auto* measured = std::get_if<protocol::Measured>(&event)) {
    result_->add(*measured);
  } else if (std::holds_alternative<protocol::Started>(event) && worker_->is_under_tool()) {
    // A debugger may run the worker several times, and the last one counts.
    result_.emplace(pending_.front());
    enter(State::preparing);
  } else if (std::holds_alternative<protocol::Ready>(event) && state_ == State::preparing) {
    enter(State::running);
  } else if (std::holds_alternative<protocol::Finished>(event) && state_ == State::running) {
    finish_job(std::get<protocol::Finished>(event));
  }
}

void Supervisor::finish_job(const protocol::Finished& finished) {
  result_->finish(finished);
  if (finished.has_output) {
    result_->add_output(worker_->take_output());
    worker_->send(protocol::OutputTaken{});
  }
  last_job_ = pending_.front();
  // Under a tool, the worker's exit is not the end: the tool has yet to give its verdict.
  const bool failure_ends_it =
      !finished.is_tidy && !worker_->configuration().outlasts_failure && !worker_->is_under_tool();
  if ((result_->has_failed() && failure_ends_it) || worker_->timed_out()) {
    // One that was killed just as it finished keeps its verdict, and the next job is not blamed.
    is_tainted_ && result_->has_failed() ? doubt_job() : report_job();
    enter(State::spent);
  } else if (rules_.isolate) {
    // The result waits for the exit, since all that this worker does is down to this sub-test.
    worker_->ask_to_exit();
    enter(State::leaving);
  } else {
    is_tainted_ |= finished.is_tidy;
    report_job();
    const bool goes_on = !pending_.empty() && !rules_.one_at_a_time;
    if (goes_on) result_.emplace(pending_.front());
    enter(goes_on ? State::running : State::idle);
  }
}

void Supervisor::report_job() {
  const Job& job = pending_.front();
  pending_ = pending_.subspan(1);
  if (result_->has_failed()) observer_.failed_after(history_);
  constexpr size_t longest_history = 4096;
  if (history_.size() == longest_history) history_.pop_front();
  history_.push_back(job.subtest);
  if (!doubted_end_.empty() && !result_->has_failed()) {
    result_->add(protocol::Remark{protocol::Remark::Kind::warning,
                                  "in a worker that had seen a failure, a first try gave: " + doubted_end_});
  }
  doubted_end_.clear();
  observer_.finished(job, std::exchange(result_, std::nullopt)->take());
}

// The job stays pending, for a fresh worker to judge.
void Supervisor::doubt_job() { doubted_end_ = std::exchange(result_, std::nullopt)->take().message; }

void Supervisor::bury_worker() {
  // Slurm and a machine that shuts down signal every process in turn. If ours comes, this was no crash.
  const std::string signal = worker_->ended_well() ? "" : worker_->post_mortem().death.signal;
  if (signal == "SIGTERM" || signal == "SIGKILL") pause_for(1);
  const bool exited_as_told = state_ == State::spent || (state_ == State::leaving && worker_->ended_well());
  // Tidying up after earlier jobs, or dying between two, is no fault of the job that comes next.
  const bool between_jobs =
      !rules_.isolate && last_job_ &&
      (worker_->phase() == protocol::Phase::idle || worker_->phase() == protocol::Phase::shut_down);
  has_lost_a_worker_ |= state_ != State::leaving || rules_.isolate;
  if (result_ && exited_as_told) {
    result_->add_output(worker_->take_output());
    report_job();
  } else if (result_ && state_ == State::leaving && worker_->tool_exit()) {
    result_->add(protocol::Remark{protocol::Remark::Kind::failure, *worker_->tool_exit()});
    report_job();
  } else if (result_ && !between_jobs) {
    return lose_job();
  } else if (!exited_as_told && !is_tainted_) {
    report_problem();
  }
  start_afresh(nullptr);
}

void Supervisor::start_afresh(std::unique_ptr<Worker> next) {
  is_tainted_ = false;
  worker_ = std::move(next);
  result_.reset();
  last_job_.reset();
  history_.clear();
  enter(State::idle);
}

void Supervisor::lose_job() {
  result_->add_output(worker_->take_output());
  lost_at_ = worker_->ended_at();
  result_->lose_worker(worker_->post_mortem(), worker_->timed_out(), std::max(lost_at_ - since_, 0.0));
  worker_.reset();
  const Job& job = pending_.front();
  auto spare = spares_ ? spares_->take(job) : nullptr;
  if (!spare) return settle_lost_job(nullptr);
  check_.emplace(std::move(spare), *job.setting, rules_.timeout_seconds);
  enter(State::checking);
}

// `next` is the worker that showed the device to be well, if one did.
void Supervisor::settle_lost_job(std::unique_ptr<Worker> next) {
  if (is_tainted_ && (next || !find_device_problem(*pending_.front().setting, rules_.timeout_seconds))) {
    doubt_job();
  } else {
    if (next) observer_.device_answered();
    report_job();
  }
  start_afresh(std::move(next));
}

void Supervisor::report_problem() {
  auto [death, message, explanation] = worker_->post_mortem();
  const std::string whose =
      last_job_ ? "the worker that last ran " + last_job_->subtest.id() : "a worker that ran no sub-test";
  observer_.had_problem(last_job_ ? &*last_job_ : nullptr,
                        {fmt::format("{} {}", whose, message), worker_->take_output(), std::move(death)});
}

double Supervisor::time_allowed() const {
  if (state_ != State::running) return driver_patience(rules_.timeout_seconds);
  const double declared = pending_.front().subtest.test().timeout_seconds;
  return rules_.timeout_seconds.value_or(declared > 0 ? declared : default_timeout_seconds);
}

}  // namespace ocltst::runner
