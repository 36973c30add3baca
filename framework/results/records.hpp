// What a run consists of. The journal, the console and every report are views of these.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::results {

// The worst comes first, so it is the least.
enum class Severity { critical, major, minor };

inline constexpr std::array<std::string_view, 3> severity_names = {"critical", "major", "minor"};
inline std::string_view name_of(Severity severity) { return severity_names[static_cast<size_t>(severity)]; }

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
  std::vector<std::string> baseline;
  std::vector<std::string> flakes;
  std::vector<std::string> skips;
  uint32_t retries = 0;
  bool fail_on_skip = false;
  std::vector<Severity> fail_on;  // The worst first. Empty for all.
  std::string recover;
  std::string shard_times;
  uint32_t rounds = 1;
  uint32_t threads = 1;
  std::optional<uint64_t> order_seed;  // Set for a random order.
  std::string log;
  uint32_t verbosity = 0;
  bool no_system_info = false;
  bool figures_only = false;
  std::string service_messages;  // teamcity, jenkins or empty
};

// By name, what tells one build of each from another.
using Builds = std::map<std::string, std::string>;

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
  Builds driver_parts;
  // By which a worker knows it. They do not outlast the runner, so the journal lacks them.
  uint64_t platform_key = 0;
  uint64_t key = 0;
  std::string extensions;  // Its own and its platform's. Not in the journal either.
};

// Of the ids of a selection.
struct Digest {
  uint64_t count = 0;
  std::string hash;
  bool operator==(const Digest&) const = default;
};

inline constexpr uint32_t most_shards = 100'000;

struct Shard {
  uint32_t number = 1;
  uint32_t of = 1;
  uint64_t count = 0;
  std::string split;  // A hash of how the whole selection was dealt.
  bool is_possible() const { return number >= 1 && number <= of && of <= most_shards; }
  bool operator==(const Shard&) const = default;
};

// Of shards, whose devices may differ in name.
struct Merger {
  uint32_t shards = 0;
  uint64_t results_due = 0;
};

struct RunHeader {
  std::string ocltst_version;
  std::string started;
  std::string host;
  std::string directory;
  std::vector<std::string> command;
  RunOptions options;
  Digest selection;  // The whole of it, also in a shard.
  std::optional<Shard> shard;
  std::string loader;
  std::vector<Device> devices;
  std::optional<Merger> merged;
  Builds module_builds;

  uint64_t results_due() const {
    if (merged) return merged->results_due;
    return (shard ? shard->count : selection.count) * std::max<size_t>(devices.size(), 1);
  }
};

enum class Status { pass, fail, skip, crash, timeout };

inline constexpr std::array<std::string_view, 5> status_names = {"pass", "fail", "skip", "crash", "timeout"};
inline std::string_view name_of(Status status) { return status_names[static_cast<size_t>(status)]; }

// What baselines and retries make of a status. The last three are unexpected, as is a plain failure.
enum class Verdict {
  plain,
  expected_failure,
  flake,
  known_flake,
  tolerated,  // It would be unexpected, but --fail-on leaves its severity out.
  other_failure,
  unexpected_pass,
  unexpected_skip
};

inline constexpr std::array<std::string_view, 8> verdict_names = {
    "plain",     "expected_failure", "flake",           "known_flake",
    "tolerated", "other_failure",    "unexpected_pass", "unexpected_skip"};
inline std::string_view name_of(Verdict verdict) { return verdict_names[static_cast<size_t>(verdict)]; }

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

// A sort of thing that was said of a sub-test, such as a leak.
struct Code {
  std::string code;
  std::string source;  // The wrapper as typed after --wrap. Empty for the test itself.
  bool operator==(const Code&) const = default;
};

// A failure, or a note that has a code, apart from the message and the notes that it is part of.
struct Statement {
  bool is_failure = false;
  std::string wrapper;
  std::string text;
  std::string code;
  std::string data;
  std::string source;
};

struct Result {
  std::string id;
  uint32_t index = 0;
  std::string device;
  Status status = Status::pass;
  double seconds = 0;
  std::string message;
  std::optional<Severity> severity;  // Every failure has one, and a cause, even in an old journal.
  std::string cause;                 // Fit for a file's name.
  std::string rule;
  std::string unlisted_extension;  // The one under test, if the driver does not list it.
  Verdict verdict = Verdict::plain;
  std::optional<Status> expected;  // By the baseline.
  std::string baseline_comment;    // Above its line there, less the #.
  std::vector<std::string> emulated;
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
  std::vector<std::string> attachments;  // Relative to the run folder.
  std::vector<Measurement> measurements;
  std::string output;
  std::optional<Death> death;
  std::string rerun;
  std::string reproduce;  // Commands that write a C program which fails as it did. For the console only.
  std::vector<Code> codes;
  std::vector<Statement> statements;  // In order, with a death last. For campaigns only.
};

inline bool is_unexpected(const Result& result) {
  return result.verdict == Verdict::plain ? is_failure(result.status)
                                          : result.verdict >= Verdict::other_failure;
}

// A try that another followed.
struct Attempt : Result {};

// In a resumed run, on the disk before the sub-test starts.
struct Start {
  std::string id;
  std::string device;
};

struct Resumption {
  std::string started;
  std::string host;
  std::vector<Device> devices;
  std::string boot;  // Differs after a reboot.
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
  bool unlisted = false;  // It kept a module from being listed, so the run lacks that module's sub-tests.
};

struct Totals {
  uint64_t passed = 0;
  uint64_t failed = 0;
  uint64_t skipped = 0;
  uint64_t emulated = 0;
  uint64_t unexpected = 0;
  uint64_t expected_failures = 0;
  uint64_t flakes = 0;
  uint64_t recalled = 0;  // From before the run was resumed.
  uint64_t problems = 0;
  uint64_t not_run = 0;
  double seconds = 0;
  uint64_t unlisted = 0;
  uint64_t tolerated = 0;

  uint64_t finished() const { return passed + failed + skipped; }
  bool is_as_expected() const { return unexpected + problems == 0; }
  bool is_complete() const { return not_run + unlisted == 0; }

  void count(const Problem& problem) {
    ++problems;
    if (problem.unlisted) ++unlisted;
  }

  void count_due(const Result& result) {
    count(result);
    if (not_run > 0) --not_run;
  }

  void count(const Result& result) {
    ++(is_failure(result.status) ? failed : result.status == Status::skip ? skipped : passed);
    if (!result.emulated.empty()) ++emulated;
    if (is_unexpected(result)) ++unexpected;
    if (result.verdict == Verdict::expected_failure) ++expected_failures;
    if (result.verdict == Verdict::tolerated) ++tolerated;
    if (result.verdict == Verdict::flake || result.verdict == Verdict::known_flake) ++flakes;
  }
};

}  // namespace ocltst::results
