#include "arrivals.hpp"

#include <algorithm>

namespace ocltst::capture {

void Arrivals::store(const Arrival& arrival, trace::Stream& stream) const {
  arrival.undefined.for_each_row(
      [](std::string_view row) { std::fill_n(const_cast<char*>(row.data()), row.size(), '\0'); });
  with_rows_alone({arrival.bytes, arrival.rows.value_or(api::HostRows{arrival.bytes.size()})}, {},
                  [&](std::string_view alone) {
                    addresses_.attach(stream, arrival.call, arrival.role, arrival.position, alone);
                  });
}

void Arrivals::add(std::shared_ptr<Arrival> arrival) {
  const std::lock_guard lock(mutex_);
  const char* start = arrival->bytes.data();
  awaited_.emplace(start, std::move(arrival));
}

std::shared_ptr<Arrival> Arrivals::take(const char* start,
                                        const std::function<bool(const Arrival&)>& is_wanted) {
  const std::lock_guard lock(mutex_);
  for (auto [entry, end] = awaited_.equal_range(start); entry != end; ++entry) {
    if (is_wanted(*entry->second)) return std::move(awaited_.extract(entry).mapped());
  }
  return nullptr;
}

void Arrivals::store_complete(trace::Stream& stream, cl_event called_back, cl_int its_status) {
  std::unique_lock lock(mutex_);
  const ByAddress candidates = awaited_;
  lock.unlock();
  for (const auto& [start, shared] : candidates) {
    Arrival& arrival = *shared;
    const cl_int status = arrival.event.get() == called_back ? its_status : status_of(arrival.event);
    if (status > CL_COMPLETE) continue;
    // A second thread waits here, since it too is about to tell the program.
    std::call_once(arrival.stored, [&] {
      if (status == CL_COMPLETE) store(arrival, stream);
    });
    take(start, [&](const Arrival& one) { return &one == &arrival; });
  }
}

std::vector<HostBytes> Arrivals::unfilled_in(std::string_view bytes) {
  std::vector<std::shared_ptr<Arrival>> reads;
  std::unique_lock lock(mutex_);
  for (auto entry = std::reverse_iterator(awaited_.lower_bound(bytes.data() + bytes.size()));
       entry != awaited_.rend(); ++entry) {
    if (entry->second->is_map) continue;
    if (entry->first + entry->second->bytes.size() <= bytes.data()) break;
    reads.push_back(entry->second);
  }
  lock.unlock();
  std::vector<HostBytes> unfilled;
  for (const auto& read : reads) {
    if (status_of(read->event) > CL_COMPLETE && read->rows) unfilled.push_back({read->bytes, *read->rows});
  }
  return unfilled;
}

void Arrivals::forget_reads_into(std::string_view bytes) {
  std::vector<std::shared_ptr<Arrival>> released_after_the_lock;
  const std::lock_guard lock(mutex_);
  // Reads that are awaited do not overlap, so the search ends at the first that lies before `bytes`.
  for (auto after = awaited_.lower_bound(bytes.data() + bytes.size()); after != awaited_.begin();) {
    const auto entry = std::prev(after);
    if (entry->second->is_map) {
      after = entry;
    } else if (entry->first + entry->second->bytes.size() > bytes.data()) {
      released_after_the_lock.push_back(std::move(awaited_.extract(entry).mapped()));
    } else {
      break;
    }
  }
}

bool Arrivals::forget_map(std::string_view bytes, trace::CallId call) {
  return take(std::to_address(bytes.begin()), [&](const Arrival& one) { return one.call == call; }) !=
         nullptr;
}

void Arrivals::abandon() {
  const std::lock_guard lock(mutex_);
  abandoned_.merge(awaited_);
}

}  // namespace ocltst::capture
