#pragma once

#include <memory>
#include <vector>

#include <ocltst/process/worker.hpp>

#include "job.hpp"

namespace ocltst::runner {

// Runs every job, in order if there is one worker. No worker is left when this returns or throws.
// `first_worker`, if any, has run no sub-test.
void run_jobs(std::vector<Job> jobs, const Rules& rules, JobObserver& observer,
              std::unique_ptr<Worker> first_worker = nullptr);

}  // namespace ocltst::runner
