#include "worker_pool.hpp"

#include <algorithm>

#include <ocltst/base/text.hpp>
#include <ocltst/process/interruption.hpp>

namespace ocltst::fuzz {
namespace {

// Bounds what a driver leaks, in memory and on disk.
constexpr size_t most_errands_of_a_worker = 200;

void remove_scratch(const std::filesystem::path& folder) {
  std::error_code only_wastes_room;
  remove_all(folder, only_wastes_room);
}

}  // namespace

WorkerPool::WorkerPool(const runner::Setting& setting, uint32_t workers, const std::filesystem::path& scratch,
                       std::function<void(const results::Problem&)> had_problem)
    : had_problem_(std::move(had_problem)) {
  while (lanes_.size() < workers)
    lanes_.emplace_back(*this, setting, scratch / std::to_string(lanes_.size()));
}

bool WorkerPool::has_room() const { return std::ranges::any_of(lanes_, &Lane::is_free); }

bool WorkerPool::is_busy() const { return !std::ranges::all_of(lanes_, &Lane::is_free); }

void WorkerPool::start(Errand errand) {
  std::ranges::find_if(lanes_, &Lane::is_free)->take(std::move(errand));
}

void WorkerPool::attend() {
  std::vector<pollfd> descriptors;
  for (const Lane& lane : lanes_) lane.add_descriptors(descriptors);
  runner::wait_for_any(descriptors);
  for (Lane& lane : lanes_) lane.attend();
}

WorkerPool::Lane::Lane(const WorkerPool& pool, runner::Setting setting, const std::filesystem::path& folder)
    : pool_(pool), setting_(std::move(setting)) {
  setting_.run_folder = folder;
  setting_.files_folder = "files";
  setting_.configuration.temporary_folder = folder / "driver";
  setting_.configuration.outlasts_failure = true;
  // No case comes twice, so a cache would only fill the disk.
  setting_.configuration.cold = true;
}

void WorkerPool::Lane::take(Errand errand) {
  needs_new_worker_ |= errand.has_own_worker;
  errand_ = std::move(errand);
  attend();
}

void WorkerPool::Lane::attend() {
  supervisor_.attend();
  if (!supervisor_.is_free()) return;
  if (needs_new_worker_ && supervisor_.has_worker()) return supervisor_.dismiss();
  if (!errand_) return;
  if (!supervisor_.has_worker()) {
    remove_scratch(setting_.run_folder);
    std::filesystem::create_directories(setting_.configuration.temporary_folder);
    needs_new_worker_ = false;
    errands_done_ = 0;
  }
  setting_.configuration.params = errand_->params;
  rules_ = {.isolate = errand_->has_own_worker, .timeout_seconds = errand_->timeout_seconds};
  job_ = {errand_->subtest, &setting_};
  supervisor_.give({&job_, 1});
}

void WorkerPool::Lane::finished(const runner::Job& /*job*/, results::Result result) {
  // They are under the id that the worker knows, which the params may have changed.
  const auto files = std::filesystem::path(setting_.run_folder) / setting_.files_folder;
  std::error_code none;
  result.attachments.clear();
  for (const auto& entry : std::filesystem::recursive_directory_iterator(files, none)) {
    if (entry.is_regular_file()) result.attachments.push_back(entry.path());
  }
  last_id_ = errand_->id;
  const bool is_trusted = std::exchange(errand_, std::nullopt)->finished(std::move(result));
  needs_new_worker_ = !is_trusted || ++errands_done_ >= most_errands_of_a_worker;
  remove_scratch(files);
}

void WorkerPool::Lane::had_problem(const runner::Job* last, results::Problem problem) {
  if (last != nullptr) problem.message = base::replaced(problem.message, last->subtest.id(), last_id_);
  pool_.had_problem_(problem);
}

}  // namespace ocltst::fuzz
