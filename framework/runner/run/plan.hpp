#pragma once

#include <deque>
#include <string>
#include <vector>

#include <ocltst/runner/devices/devices.hpp>
#include <ocltst/runner/schedule/job.hpp>
#include <ocltst/runner/selection/expectations.hpp>

namespace ocltst::runner {

// All that the user asks of a run.
struct RunRequest {
  std::vector<std::string> command;  // As typed.
  std::vector<Entry> modules;
  Wishes wishes;
  ExpectationLists expectations;
  std::optional<results::Shard> shard;  // Only its numbers.
  DeviceWish device;
  results::RunOptions options;
  std::string out;
  bool has_begun = false;  // It is resumed.
};

// The sub-tests that a request selects, and the modules that hold them.
class Suite {
 public:
  // Throws a message for the user. Warnings go to standard error.
  explicit Suite(const RunRequest& request);
  Suite(const Suite&) = delete;
  Suite& operator=(const Suite&) = delete;

  const std::vector<Subtest>& subtests() const { return selection_.subtests; }
  // Of all that is selected, of which `subtests` may be only a shard.
  const results::Digest& digest() const { return digest_; }
  const std::optional<results::Shard>& shard() const { return shard_; }
  const results::Builds& module_builds() const { return module_builds_; }
  const Expectations& expectations() const { return expectations_; }
  // The modules that could not be listed.
  const std::vector<results::Problem>& problems() const { return catalogue_.problems; }

 private:
  Expectations expectations_;
  Catalogue catalogue_;
  Selection selection_;
  results::Digest digest_;
  results::Builds module_builds_;
  std::optional<results::Shard> shard_;
};

// How a suite's sub-tests run on one device.
class DevicePlan {
 public:
  // Probes the device if any sub-test needs GL.
  DevicePlan(const results::Device& device, const Suite& suite, const results::RunOptions& options);

  const results::Device& device() const { return plain_.device; }
  void write_files_to(const std::string& run_folder, const std::string& files_folder);

  const Setting& setting_of(const Subtest& subtest) const {
    return subtest.test().needs_gl ? with_gl_ : plain_;
  }
  // Why the sub-test cannot be run at all, if so.
  std::optional<std::string> obstacle_to(const Subtest& subtest) const;

 private:
  Setting plain_;
  Setting with_gl_;
};

// Also notes in each of `devices` how it shares with GL.
std::deque<DevicePlan> plan_devices(std::vector<results::Device>& devices, const Suite& suite,
                                    const results::RunOptions& options, const std::string& run_folder);

protocol::Configure configuration_of(const results::RunOptions& options);
Rules rules_of(const results::RunOptions& options);

}  // namespace ocltst::runner
