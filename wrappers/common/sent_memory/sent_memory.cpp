#include "sent_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <set>

#include <ocltst/api/wrapper.hpp>
#include <ocltst/common/allocations.hpp>
#include <ocltst/common/queries.hpp>

namespace ocltst::common {
namespace {

// Each call that waits looks at all of them.
constexpr size_t most_transfers = 1024;

uint64_t bytes_per_digest(const api::HostRows& rows) { return (rows.span() / 4096 + 1) * 4; }

bool is_mapped_in(api::Word address, uint64_t size) {
  const api::Word page = address - address % sysconf(_SC_PAGESIZE);
  return msync(reinterpret_cast<void*>(page), address + size - page, MS_ASYNC) == 0 || errno != ENOMEM;
}

// Empty if the memory is gone. What lies between the rows is left out.
std::vector<size_t> digests_of(api::Word address, const api::HostRows& rows) {
  if (rows.span() == 0 || !is_mapped_in(address + rows.offset, rows.span())) return {};
  const auto* const first = reinterpret_cast<const char*>(address + rows.offset);
  const uint64_t step = bytes_per_digest(rows);
  std::vector<size_t> digests((rows.span() + step - 1) / step);
  for (uint64_t row = 0; row < rows.height * rows.depth; ++row) {
    const uint64_t begin = row / rows.height * rows.slice_pitch + row % rows.height * rows.row_pitch;
    for (uint64_t at = begin, size = 0; at < begin + rows.width; at += size) {
      size = std::min(step - at % step, begin + rows.width - at);
      digests[at / step] = digests[at / step] * 31 + std::hash<std::string_view>()({first + at, size});
    }
  }
  return digests;
}

std::shared_ptr<_cl_event> retained(cl_event event) {
  api::Wrapper::own().clRetainEvent(event);
  return {event, api::Wrapper::own().clReleaseEvent};
}

bool has_ended(cl_event event) {
  cl_int status = CL_COMPLETE;
  api::Wrapper::own().clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                                     nullptr);
  return status <= CL_COMPLETE;
}

// The addresses in the host's memory that a command is to write, or else to read.
std::vector<api::Word> host_addresses(const api::Call& call, bool are_written) {
  std::vector<api::Word> addresses;
  if (!call.function.does(api::Effect::enqueues)) return addresses;
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    const api::Parameter& parameter = call.function.parameters[position];
    // A colour is copied during the call.
    if (parameter.type == api::Type::host && parameter.out == are_written && call.arguments[position] != 0 &&
        position != call.function.position_of(api::Part::colour))
      addresses.push_back(call.arguments[position]);
  }
  return addresses;
}

bool may_write_anywhere(const api::Function& function) {
  return function.does(api::Effect::runs_host_code) || function.does(api::Effect::runs_recorded);
}

bool releases_more_than_event(const api::Function& function) {
  return std::ranges::any_of(function.parameters, [](const api::Parameter& parameter) {
    return parameter.lifetime == api::Lifetime::released && parameter.type != api::Type::event;
  });
}

}  // namespace

bool SentMemory::Transfer::overlaps(api::Word start, uint64_t size) const {
  const api::Word first = address + rows.offset;
  return first >= start ? first - start < size : start - first < rows.span();
}

bool SentMemory::wants_event(const api::Call& call) {
  const api::Function& function = call.function;
  return function.does(api::Effect::enqueues) && !call.blocks() &&
         (function.does(api::Effect::maps) || function.position_of(api::Part::host) ||
          may_write_anywhere(function));
}

void SentMemory::before(const api::Call& call) {
  const api::Function& function = call.function;
  if (function.does(api::Effect::on_destruction)) has_destructors_ = true;
  // The events that are held here would show in a count, and would keep a destructor from being called.
  if (asks_for_reference_count(call) || (has_destructors_ && releases_more_than_event(function))) {
    end_complete();
    stop();
  }
  // These may change or take away memory that they do not name.
  if (function.does(api::Effect::unmaps) || (Allocations::are_changed_by(function) && !allocates(function)) ||
      may_write_anywhere(function))
    stop();
  for (const api::Word address : host_addresses(call, true)) {
    const api::HostRows rows = api::host_rows(call, api::Wrapper::own());
    stop(address + rows.offset, rows.span());
  }
}

void SentMemory::after(const api::Call& call, cl_event event, const Sender& sender) {
  if (tells_of_completion(call)) return end_complete();
  if (!event || !wants_event(call)) return;
  if (may_write_anywhere(call.function)) return expect(0, {UINT64_MAX}, event);
  const api::HostRows rows = api::host_rows(call, api::Wrapper::own());
  if (call.function.result.type == api::Type::mapped) expect(call.result, rows, event);
  for (const api::Word address : host_addresses(call, false)) watch(address, rows, event, sender);
  for (const api::Word address : host_addresses(call, true)) expect(address, rows, event);
}

void SentMemory::before_callback(const api::Call& callback) {
  const auto& parameters = callback.function.parameters;
  if (parameters.empty() || parameters[0].type != api::Type::event) return end_complete();
  end_complete(callback.pointer<_cl_event>(0), static_cast<cl_int>(callback.argument(api::Part::status)));
}

void SentMemory::watch(api::Word address, const api::HostRows& rows, cl_event event, const Sender& sender) {
  Transfer transfer{address, rows, nullptr, sender};
  const auto is_in_the_way = [&](const auto& other) {
    return other->overlaps(address + rows.offset, rows.span());
  };
  const auto is_the_same = [&](const auto& other) {
    return other->address == address && other->rows.offset == rows.offset &&
           other->rows.span() == rows.span();
  };
  std::unique_lock lock(mutex_);
  if (std::ranges::any_of(expected_, is_in_the_way) || std::ranges::any_of(sent_, is_the_same) ||
      (unsure_begin_ < unsure_end_ && transfer.overlaps(unsure_begin_, unsure_end_ - unsure_begin_)))
    return;
  const auto oldest = sent_.size() < most_transfers ? nullptr : sent_.front();
  lock.unlock();
  if (oldest) end([&](const Transfer& one) { return &one == oldest.get(); });
  if (may_device_write_(address + rows.offset, rows.span())) return;
  transfer.digests = digests_of(address, rows);
  if (transfer.digests.empty()) return;
  transfer.event = retained(event);
  lock.lock();
  sent_.push_back(std::make_shared<Transfer>(std::move(transfer)));
}

void SentMemory::expect(api::Word address, const api::HostRows& rows, cl_event event) {
  const auto transfer = std::make_shared<Transfer>(Transfer{address, rows, retained(event)});
  const std::lock_guard lock(mutex_);
  if (expected_.size() < most_transfers) return expected_.push_back(transfer);
  unsure_begin_ = std::min(unsure_begin_, address + rows.offset);
  unsure_end_ = std::max(unsure_end_, address + rows.offset + rows.span());
}

void SentMemory::stop(api::Word address, uint64_t size) {
  end([&](const Transfer& transfer) {
    return !transfer.digests.empty() && transfer.overlaps(address, size);
  });
}

void SentMemory::check(const Transfer& transfer) const {
  const std::vector<size_t> now = digests_of(transfer.address, transfer.rows);
  if (now == transfer.digests) return;
  const uint64_t step = bytes_per_digest(transfer.rows);
  const uint64_t begin = (std::ranges::mismatch(now, transfer.digests).in1 - now.begin()) * step;
  report_(transfer.sender, transfer.rows.offset + begin,
          transfer.rows.offset + std::min(begin + step, transfer.rows.span()));
}

// A second thread waits at the lock, since it too may be about to tell the program.
void SentMemory::end(const std::function<bool(const Transfer&)>& is_picked) {
  Transfers released_after_the_lock;
  const std::lock_guard lock(mutex_);
  for (Transfers* transfers : {&sent_, &expected_}) {
    for (auto next = transfers->begin(); next != transfers->end();) {
      const auto entry = next++;
      if (!is_picked(**entry)) continue;
      if (transfers == &sent_) check(**entry);
      released_after_the_lock.splice(released_after_the_lock.end(), *transfers, entry);
    }
  }
}

// In its callback, an event is not asked for its status.
void SentMemory::end_complete(cl_event called_back, cl_int its_status) {
  std::unique_lock lock(mutex_);
  if (sent_.empty() && expected_.empty()) return;
  Transfers candidates = sent_;
  candidates.insert(candidates.end(), expected_.begin(), expected_.end());
  lock.unlock();
  std::set<const Transfer*> complete;
  for (const auto& transfer : candidates) {
    cl_event event = transfer->event.get();
    if (event == called_back ? its_status <= CL_COMPLETE : has_ended(event)) complete.insert(transfer.get());
  }
  end([&](const Transfer& transfer) { return complete.contains(&transfer); });
}

void SentMemory::abandon() {
  const std::lock_guard lock(mutex_);
  abandoned_.splice(abandoned_.end(), sent_);
  abandoned_.splice(abandoned_.end(), expected_);
  unsure_begin_ = UINT64_MAX;
  unsure_end_ = 0;
}

}  // namespace ocltst::common
