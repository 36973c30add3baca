#include "changed_sources.hpp"

#include <utility>

namespace ocltst::capture {
namespace {

// A sender has one number for both parts of a call's id.
constexpr uint64_t calls_in_a_stream = uint64_t{1} << 40;

}  // namespace

ChangedSources::ChangedSources(const Addresses& addresses)
    : sent_(
          [this](const common::SentMemory::Sender& sender, uint64_t, uint64_t) {
            const std::lock_guard lock(mutex_);
            changed_.push_back(
                {static_cast<uint32_t>(sender.call / calls_in_a_stream), sender.call % calls_in_a_stream});
            has_changed_ = true;
          },
          [&addresses](api::Word address, uint64_t) {
            return addresses.allocation_at(address).has_value();
          }) {}

void ChangedSources::before(CapturedCall& captured) {
  captured.wants_event |= common::SentMemory::wants_event(captured.call);
  sent_.before(captured.call);
}

void ChangedSources::after(const CapturedCall& captured) {
  sent_.after(captured.call, captured.event.get(),
              {&captured.call.function, captured.id.stream * calls_in_a_stream + captured.id.serial});
  store(captured.stream);
}

void ChangedSources::before_callback(const api::Call& callback, trace::Stream& stream) {
  sent_.before_callback(callback);
  store(stream);
}

void ChangedSources::store(trace::Stream& stream) {
  if (!has_changed_.exchange(false)) return;
  const std::lock_guard lock(mutex_);
  for (const trace::CallId call : std::exchange(changed_, {}))
    stream.write_attachment(call, 0, static_cast<uint32_t>(Role::source_changed), "");
}

}  // namespace ocltst::capture
