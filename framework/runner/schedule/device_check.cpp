#include "device_check.hpp"

namespace ocltst::runner {

DeviceCheck::DeviceCheck(std::unique_ptr<Worker> worker, const Setting& setting,
                         std::optional<double> timeout_seconds)
    : worker_(std::move(worker)), seconds_allowed_(driver_patience(timeout_seconds)) {
  worker_->send(protocol::CheckDevice{setting.address()});
}

void DeviceCheck::add_descriptors(std::vector<pollfd>& descriptors) const {
  if (worker_ && !has_answered_) worker_->add_descriptors(descriptors);
}

bool DeviceCheck::attend() try {
  if (!worker_ || has_answered_) return true;
  worker_->read();
  while (const auto event = worker_->next_event())
    has_answered_ |= std::holds_alternative<protocol::Ready>(*event);
  if (!has_answered_ && (worker_->has_ended() || watch_time() - began_ > seconds_allowed_)) worker_.reset();
  return !worker_ || has_answered_;
} catch (const Refused&) {
  worker_.reset();
  return true;
}

}  // namespace ocltst::runner
