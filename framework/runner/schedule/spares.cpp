#include "spares.hpp"

namespace ocltst::runner {
namespace {

std::unique_ptr<Worker> start_spare(const Job& job) {
  auto worker = std::make_unique<Worker>(job.setting->configuration);
  worker->send(protocol::Prepare{job.subtest.module->file, job.setting->address()});
  return worker;
}

}  // namespace

std::unique_ptr<Worker> Spares::take(const Job& job) {
  const protocol::Configure& configuration = job.setting->configuration;
  // A wrapper or a tool would see a worker that runs nothing.
  if (!configuration.wrappers.empty() || !configuration.under.empty() || job.subtest.test().alone)
    return nullptr;
  std::erase_if(waiting_, [&](const std::unique_ptr<Worker>& spare) {
    spare->read();
    return spare->has_ended() || spare->configuration() != configuration;
  });
  while (waiting_.size() <= count_) waiting_.push_back(start_spare(job));
  auto taken = std::move(waiting_.front());
  waiting_.pop_front();
  return taken;
}

}  // namespace ocltst::runner
