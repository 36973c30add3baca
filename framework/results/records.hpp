// What a run consists of. The journal, the console and every report are views of these.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::results {

// What the user asked for, with list files already read.
struct RunOptions {
  std::vector<std::string> modules;
  std::vector<std::string> select;
  std::vector<std::string> avoid;
  std::vector<std::string> tags;
  std::vector<std::string> wrappers;
  std::map<std::string, std::string> params;
  uint64_t seed = 1;
  uint32_t workers = 1;
  std::optional<double> timeout_seconds;
  bool isolate = false;
  std::string gl = "auto";
  std::string gl_sharing = "auto";
  std::string driver;
  std::string build_options;
  bool cold = false;
  std::string under;
  bool fail_fast = false;
  bool bisect = false;
};

struct Device {
  std::string name;  // Unique within a run.
  std::string type;
  std::string version;
  std::string platform;
  std::string platform_version;
  uint32_t platform_number = 0;
  uint32_t device_number = 0;
  std::string driver_version;
  std::string driver_path;
  std::string driver_build_id;
  std::string gl_sharing;  // How tests that need GL were run, if any was selected.
};

struct RunHeader {
  std::string ocltst_version;
  std::string started;
  std::string host;
  std::string directory;
  std::vector<std::string> command;
  RunOptions options;
  uint64_t selection_count = 0;
  std::string selection_hash;
  std::string loader;
  std::vector<Device> devices;
};

enum class Status { pass, fail, skip, crash, timeout };

inline std::string_view name_of(Status status) {
  return std::array{"pass", "fail", "skip", "crash", "timeout"}[static_cast<size_t>(status)];
}

inline bool is_failure(Status status) { return status != Status::pass && status != Status::skip; }

struct ThreadCalls {
  int thread = 0;
  std::vector<std::string> in_flight;
  std::vector<std::string> finished;
};

// How a worker ended, when it should not have.
struct Death {
  std::string signal;
  std::optional<int> exit_code;
  std::string phase;
  std::string step;
  std::vector<ThreadCalls> threads;
  std::string stacks;  // A paragraph for each thread, the one that crashed or hung first.
};

struct Measurement {
  std::string name;
  std::string unit;
  double value = 0;
  double spread = 0;
  std::string better;  // higher, lower or empty
};

struct Result {
  std::string id;
  uint32_t index = 0;
  std::string device;
  Status status = Status::pass;
  double seconds = 0;
  std::string message;
  std::vector<std::string> emulated;
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
  std::vector<std::string> attachments;  // Relative to the run folder.
  std::vector<Measurement> measurements;
  std::string output;
  std::optional<Death> death;
  std::string rerun;
};

// One run of a sub-test or a program with a fault, in a campaign.
struct Trial {
  std::string id;
  std::string fault;
  std::string verdict;
  std::string injection;  // The first, as the fault wrapper put it.
  std::string message;
  std::string rerun;
};

// A crash or a hang that belongs to no one sub-test.
struct Problem {
  std::string message;
  std::string output;
  std::optional<Death> death;
  std::string rerun;
};

struct Totals {
  uint64_t passed = 0;
  uint64_t failed = 0;
  uint64_t skipped = 0;
  uint64_t emulated = 0;
  uint64_t problems = 0;
  uint64_t not_run = 0;
  double seconds = 0;

  uint64_t finished() const { return passed + failed + skipped; }

  void count(const Result& result) {
    ++(is_failure(result.status) ? failed : result.status == Status::skip ? skipped : passed);
    if (!result.emulated.empty()) ++emulated;
  }
};

// Is told of a run's records, in order.
class Reporter {
 public:
  virtual ~Reporter() = default;
  virtual void start(const RunHeader& header) = 0;
  virtual void add(const Result& result) = 0;
  virtual void add(const Problem& problem) = 0;
  virtual void finish(const Totals& totals) = 0;
};

}  // namespace ocltst::results
