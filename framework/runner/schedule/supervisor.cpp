#include "supervisor.hpp"

#include <fmt/core.h>

#include <ocltst/process/interruption.hpp>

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

Supervisor::Supervisor(const Rules& rules, JobObserver& observer, std::unique_ptr<Worker> first_worker)
    : rules_(rules), observer_(observer), worker_(std::move(first_worker)) {}

void Supervisor::give(std::span<const Job> batch) {
  pending_ = batch;
  send_pending();
}

void Supervisor::dismiss() {
  if (!worker_ || state_ != State::idle) return;
  worker_->ask_to_exit();
  enter(State::leaving);
}

void Supervisor::add_descriptors(std::vector<pollfd>& descriptors) const {
  if (worker_) worker_->add_descriptors(descriptors);
}

void Supervisor::attend() {
  if (!worker_) return;
  worker_->read();
  while (const auto event = worker_->next_event()) handle(*event);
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
  if (!worker_) worker_ = std::make_unique<Worker>(setting->configuration);
  if (last_job_ ? last_job_->setting != setting : worker_->configuration() != setting->configuration) {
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
  const bool failure_ends_it = !worker_->configuration().outlasts_failure && !worker_->is_under_tool();
  if ((result_->has_failed() && failure_ends_it) || worker_->timed_out()) {
    // One that was killed just as it finished keeps its verdict, and the next job is not blamed.
    report_job();
    enter(State::spent);
  } else if (rules_.isolate) {
    // The result waits for the exit, since all that this worker does is down to this sub-test.
    worker_->ask_to_exit();
    enter(State::leaving);
  } else {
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
  observer_.finished(job, std::exchange(result_, std::nullopt)->take());
}

void Supervisor::bury_worker() {
  // Slurm and a machine that shuts down signal every process in turn. If ours comes, this was no crash.
  const std::string signal = worker_->ended_well() ? "" : worker_->post_mortem().death.signal;
  if (signal == "SIGTERM" || signal == "SIGKILL") pause_for(1);
  const bool exited_as_told = state_ == State::spent || (state_ == State::leaving && worker_->ended_well());
  // Tidying up after earlier jobs, or dying between two, is no fault of the job that comes next.
  const bool between_jobs =
      !rules_.isolate && last_job_ &&
      (worker_->phase() == protocol::Phase::idle || worker_->phase() == protocol::Phase::shut_down);
  if (result_ && exited_as_told) {
    result_->add_output(worker_->take_output());
    report_job();
  } else if (result_ && state_ == State::leaving && worker_->tool_exit()) {
    result_->add(protocol::Remark{protocol::Remark::Kind::failure, *worker_->tool_exit()});
    report_job();
  } else if (result_ && !between_jobs) {
    blame_job();
  } else if (!exited_as_told) {
    report_problem();
  }
  worker_.reset();
  result_.reset();
  last_job_.reset();
  history_.clear();
  enter(State::idle);
}

void Supervisor::blame_job() {
  result_->add_output(worker_->take_output());
  result_->lose_worker(worker_->post_mortem(), worker_->timed_out(),
                       std::max(worker_->ended_at() - since_, 0.0));
  report_job();
}

void Supervisor::report_problem() {
  auto [death, message] = worker_->post_mortem();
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
