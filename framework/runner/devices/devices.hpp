#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <ocltst/process/worker.hpp>
#include <ocltst/results/records.hpp>

namespace ocltst::runner {

// -p, -g, -c and --all-devices.
struct DeviceWish {
  std::optional<std::string> platform;
  std::optional<uint32_t> device;
  bool cpu = false;
  bool all = false;
};

// Asks a worker about platforms and devices. A driver that crashes or hangs over it gives a WorkerLost.
class DeviceSurvey {
 public:
  // Starts the worker, whose answers are first needed by another member.
  DeviceSurvey(protocol::Configure configuration, std::optional<double> timeout_seconds);

  const protocol::Platforms& platforms();
  std::vector<results::Device> devices_of(uint32_t platform);

  // Throws a message for the user if there is no such device, or a CPU would stand in for a broken driver.
  results::Device choose(const DeviceWish& wish);
  // Every device that -p and -c leave, each with a name of its own.
  std::vector<results::Device> choose_all(const DeviceWish& wish);
  // The device as it is now, under the name that it had. Its platform may have another number. Throws
  // DeviceMissing.
  results::Device find_again(const results::Device& known);

  // The worker has started the drivers and run nothing, so a run saves time by making it its first.
  std::unique_ptr<Worker> release_worker() { return std::move(worker_); }

  // Forgets what it has learnt.
  void start_worker();

 private:
  void refuse_stand_in(const DeviceWish& wish, const results::Device& device);
  results::Device find(const DeviceWish& wish);
  std::vector<uint32_t> platforms_matching(const std::optional<std::string>& wish);
  std::string describe_platforms();

  protocol::Configure configuration_;
  std::string tool_;  // Of --under, which the survey does without while it can.
  double patience_;
  std::unique_ptr<Worker> worker_;
  std::optional<protocol::Platforms> platforms_;
};

}  // namespace ocltst::runner
