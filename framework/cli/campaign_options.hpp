// What `sweep` and `mutate` read alike.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "run_options.hpp"

namespace ocltst::cli {

// Without -j, a campaign uses every core, up to a number of contexts that any GPU can hold.
inline uint32_t default_campaign_workers() { return std::clamp(std::thread::hardware_concurrency(), 1U, 8U); }

inline runner::RunRequest read_campaign_request(const CommandLine& line, const Invocation& invocation) {
  line.refuse_operands();
  runner::RunRequest request = read_run_request(line, invocation);
  if (request.options.bisect) throw std::runtime_error("--bisect is for a plain run, not a campaign");
  if (!line.has("jobs") && request.options.under.empty())
    request.options.workers = default_campaign_workers();
  return request;
}

}  // namespace ocltst::cli
