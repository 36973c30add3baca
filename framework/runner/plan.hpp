#pragma once

#include <string>
#include <vector>

#include <ocltst/runner/devices.hpp>
#include <ocltst/runner/job.hpp>

namespace ocltst::runner {

// All that the user asks of a run.
struct RunRequest {
  std::vector<std::string> command;  // As typed.
  std::vector<Entry> modules;
  Wishes wishes;
  DeviceWish device;
  results::RunOptions options;
  std::string out;
};

// The sub-tests that a request selects, and the modules that hold them.
class Suite {
 public:
  // Throws a message for the user. Warnings go to standard error.
  explicit Suite(const RunRequest& request);
  Suite(const Suite&) = delete;
  Suite& operator=(const Suite&) = delete;

  const std::vector<Subtest>& subtests() const { return selection_.subtests; }
  // The modules that could not be listed.
  const std::vector<results::Problem>& problems() const { return catalogue_.problems; }

 private:
  Catalogue catalogue_;
  Selection selection_;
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

protocol::Configure configuration_of(const results::RunOptions& options);
Rules rules_of(const results::RunOptions& options);

}  // namespace ocltst::runner
