// What a capture holds about its sub-test's failure, and about all that the driver had told it until then.
#pragma once

#include <set>

#include <ocltst/replay/script/script.hpp>

namespace ocltst::findings {

// Says why a sub-test gives no reproducer.
struct Obstacle : std::runtime_error {
  using runtime_error::runtime_error;
};

// Something that the driver gave the test, other than a code or the contents of its memory.
struct Given {
  enum class Kind : uint8_t { output, result, callback_status };

  Kind kind;
  uint64_t call;  // For a callback, the one that registered it.
  size_t position = 0;
  uint64_t address = 0;
  uint64_t room = 0;
  std::string bytes;
  std::string question;  // The name of what a query asked for.
  bool is_size = false;  // Of an answer.
};

struct GlStep {
  capture::GlCall call;
  std::string data;
  uint64_t after_call;  // Of OpenCL.

  std::string_view function() const { return {call.function.data(), std::ranges::find(call.function, '\0')}; }
};

struct RecordedFailure {
  std::optional<capture::Failure> failure;  // Nothing after a crash or a hang.
  std::string actual;                       // As capture::Role has these two.
  std::string wanted;
  size_t place_in_actual = 0;

  uint64_t last_call = 0;
  std::vector<Given> givens;
  std::vector<GlStep> gl_steps;
  std::map<uint64_t, uint64_t> pointers;  // By call: where it may have put data.
  std::map<uint64_t, double> pauses;      // By call: the seconds for which the host had made none before it.
  std::map<uint64_t, std::pair<std::string, uint64_t>> objects;  // By handle: its kind and number.
  std::set<uint64_t> silent_callbacks;                           // By the call that registered each.
};

RecordedFailure read_failure(const std::filesystem::path& capture);

}  // namespace ocltst::findings
