#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>

#include <ocltst/runner/schedule/supervisor.hpp>

namespace ocltst::fuzz {

// One run of one sub-test.
struct Errand {
  runner::Subtest subtest;
  std::string id = subtest.id();  // The params may make it another.
  std::map<std::string, std::string> params;
  double timeout_seconds = 0;
  bool has_own_worker = false;
  // Gets the result, whose attachments are absolute paths that last for this call. Says whether the worker is
  // still to be trusted. It starts no errand.
  std::function<bool(results::Result)> finished;
};

// Workers that take errands as they come, and outlast failures.
class WorkerPool {
 public:
  // Drivers and sub-tests write only beneath `scratch`, which does not grow.
  WorkerPool(const runner::Setting& setting, uint32_t workers, const std::filesystem::path& scratch,
             std::function<void(const results::Problem&)> had_problem);

  bool has_room() const;
  bool is_busy() const;
  // There must be room.
  void start(Errand errand);
  // Returns once an errand has finished, or after a moment.
  void attend();

 private:
  class Lane final : public runner::JobObserver {
   public:
    Lane(const WorkerPool& pool, runner::Setting setting, const std::filesystem::path& folder);

    bool is_free() const { return !errand_; }
    void take(Errand errand);
    void attend();
    void add_descriptors(std::vector<pollfd>& descriptors) const { supervisor_.add_descriptors(descriptors); }

   private:
    void finished(const runner::Job& job, results::Result result) override;
    void had_problem(const runner::Job* last, results::Problem problem) override;

    const WorkerPool& pool_;
    runner::Setting setting_;
    runner::Rules rules_;
    runner::Job job_;
    runner::Supervisor supervisor_{rules_, *this, nullptr};
    std::optional<Errand> errand_;
    std::string last_id_;
    size_t errands_done_ = 0;  // By this worker.
    bool needs_new_worker_ = false;
  };

  std::function<void(const results::Problem&)> had_problem_;
  std::deque<Lane> lanes_;
};

}  // namespace ocltst::fuzz
