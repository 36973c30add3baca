// Works out where a worker was when it died, from the memory that it shared.
#pragma once

#include <optional>
#include <string>

#include <ocltst/protocol/progress.hpp>
#include <ocltst/results/records.hpp>

namespace ocltst::runner {

// The threads in a flight recorder, those inside a call first.
std::vector<results::ThreadCalls> recorded_threads(const void* recorder);

// The parts of a message: "crashed with SIGSEGV", "in clFinish" and "; calls before: clFlush".
std::string cause_of(int status);
std::string calls_in_flight(const std::vector<results::ThreadCalls>& threads);
std::string calls_before(const std::vector<results::ThreadCalls>& threads);

struct PostMortem {
  results::Death death;
  // Such as "crashed with SIGSEGV in clFinish, during run; calls before: clFlush".
  std::string message;
  protocol::Explanation explanation;  // What the sub-test had said by then.
};

// `status` is from waitpid. Where the runner ended the worker itself, `reason` stands in for it.
PostMortem examine(int status, const std::optional<std::string>& reason, const protocol::Progress& progress,
                   const void* recorder);

}  // namespace ocltst::runner
