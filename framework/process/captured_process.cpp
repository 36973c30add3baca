#include "captured_process.hpp"

#include "interruption.hpp"

namespace ocltst::runner {

CapturedProcess::CapturedProcess(std::vector<std::string> command, const Environment& environment,
                                 double timeout_seconds)
    : process_(std::move(command), pipe_.write_end(), {}, environment),
      deadline_(watch_time() + timeout_seconds) {}

void CapturedProcess::add_descriptors(std::vector<pollfd>& descriptors) const {
  descriptors.push_back({process_.descriptor(), POLLIN, 0});
  descriptors.push_back({pipe_.read_end(), POLLIN, 0});
}

std::optional<int> CapturedProcess::attend() {
  if (!process_.status() && watch_time() > deadline_) {
    timed_out_ = true;
    process_.kill();
  }
  const auto status = process_.status();
  output_.append(pipe_.read_waiting());
  return status;
}

int CapturedProcess::wait() {
  std::vector<pollfd> descriptors;
  add_descriptors(descriptors);
  for (;; wait_for_any(descriptors)) {
    if (const auto status = attend()) return *status;
  }
}

}  // namespace ocltst::runner
