// What a runner and its workers say to each other. Both come from one build, so none of it is versioned.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <ocltst/protocol/listing.hpp>

namespace ocltst::protocol {

// Holds "CHANNEL PROGRESS RECORDER OUTPUT STACK_READER": four descriptors that the runner passed on, then its
// process id, or 0 for a worker under a tool.
inline constexpr const char* worker_variable = "OCLTST_WORKER";

struct ModuleFile {
  std::string name;
  std::string library;
  std::string source;  // What an adapter module reads, else empty.
  bool operator==(const ModuleFile&) const = default;
};

// The keys say which device is meant. The platform's number, as -p takes it, says where to look first.
struct DeviceAddress {
  uint32_t platform = 0;
  uint64_t platform_key = 0;
  uint64_t device_key = 0;
};

enum class GlKind { none, egl, glx };

// From the runner. Any request may be answered with a Refusal, after which the worker exits. So it does when
// the runner closes the channel.

// The first request. Not answered. It may come again between batches, with other params.
struct Configure {
  std::vector<std::string> wrappers;
  std::map<std::string, std::string> params;
  // The runner applies the rest, when it starts the process.
  std::string driver;
  std::string build_options;
  bool cold = false;
  std::string under;

  // For campaigns, in which most sub-tests are meant to fail: the worker goes on, and never tidies up.
  bool outlasts_failure = false;
  uint32_t threads = 1;          // Instances of each sub-test that run at once.
  std::string temporary_folder;  // If any, for what a driver writes, and leaves behind when it crashes.
  bool operator==(const Configure&) const = default;
};

// Answered with Ready. Loads no installed driver.
struct LoadWrappers {};

// Answered with Listing.
struct ListTests {
  ModuleFile module;
};

// Answered with Platforms.
struct ListPlatforms {};

// Answered with Devices.
struct ListDevices {
  uint32_t platform = 0;
};

// Opens a driver's library as a loader would. Answered with DriverReport.
struct TryDriver {
  std::string library;
};

// Moves some bytes to the device and back, past any wrapper. Answered with Ready.
struct CheckDevice {
  DeviceAddress device;
};

// Loads what a batch will need. Not answered.
struct Prepare {
  ModuleFile module;
  DeviceAddress device;
};

// Answered with Ready, then each sub-test's events up to its Finished. After a failure that is not tidy the
// worker exits.
struct RunBatch {
  ModuleFile module;
  uint32_t test = 0;
  std::string test_name;
  std::vector<uint32_t> numbers;
  DeviceAddress device;
  GlKind gl = GlKind::none;
  uint64_t seed = 0;
  std::string files_folder;
};

// Lets a worker go on after a Finished that had output.
struct OutputTaken {};

// In place of closing the channel, for a worker that a debugger may start again.
struct Exit {};

using Request = std::variant<Configure, LoadWrappers, ListTests, ListPlatforms, ListDevices, TryDriver,
                             CheckDevice, Prepare, RunBatch, OutputTaken, Exit>;

// From a worker.

// The first event. A worker under a tool is sent nothing before it.
struct Started {
  int process = 0;
};

struct Refusal {
  std::string why;
  bool lacks_device = false;
};

struct Listing {
  std::vector<TestInfo> tests;
  std::vector<std::string> known_params;

  const std::vector<std::string>& params_of(const TestInfo& test) const {
    return test.lists_params ? test.params : known_params;
  }
};

struct PlatformInfo {
  std::string name;
  std::string vendor;
  std::string version;
  std::string library;
  std::string build_id;
  uint64_t key = 0;
};

struct Platforms {
  std::string loader;
  std::vector<PlatformInfo> platforms;
  bool is_of_ocl_icd = false;  // Any other loader is taken to follow Khronos's.
};

struct DeviceInfo {
  std::string name;
  std::string type;  // GPU, CPU, accelerator or custom
  std::string version;
  std::string driver_version;
  uint64_t key = 0;
  std::string extensions;  // Its own and its platform's.
};

struct Devices {
  std::vector<DeviceInfo> devices;
  std::map<std::string, std::string> driver_parts;
};

struct DriverReport {
  std::string problem;  // Empty if the driver loads and offers a platform.
};

struct Ready {};

struct Remark {
  enum class Kind { failure, warning, note, emulated, attachment };
  Kind kind = Kind::note;
  std::string text;
  // As in api::Note. What the test itself says has no wrapper and no source.
  std::string wrapper;
  std::string code;
  std::string data;
  std::string source;
  Explanation explanation;  // Of a failure: what the sub-test had said by then.
};

struct Measured {
  std::string name;
  std::string unit;
  double value = 0;
  double spread = 0;
  uint32_t better = 0;  // As in the module interface.
};

// A failure came earlier, as a Remark.
struct Finished {
  bool skipped = false;
  std::string skip_reason;
  double seconds = 0;
  bool has_output = false;
  bool is_tidy = false;  // It failed, and left the worker fit to go on.
};

using Event = std::variant<Started, Refusal, Listing, Platforms, Devices, DriverReport, Ready, Remark,
                           Measured, Finished>;

// For Request and Event. Decoding throws on bytes that are no such message.
template <typename Message>
std::string encode(const Message& message);
template <typename Message>
Message decode(std::string_view bytes);

}  // namespace ocltst::protocol
