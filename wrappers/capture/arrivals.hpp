// Data that a command will put into the host's memory. The program may change or free it as soon as it knows
// that the command is complete, so it is stored just before that, and not from a callback of our own.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "addresses.hpp"
#include "host_bytes.hpp"

namespace ocltst::capture {

struct Arrival {
  trace::CallId call;
  Role role = Role::received;
  size_t position = 0;
  std::string_view bytes;
  Event event;
  bool is_map = false;
  std::unique_ptr<char[]> own_memory;  // What `bytes` lie in, if the command is ours.
  std::optional<api::HostRows> rows;   // Unless `bytes` are one row.
  // Of a map whose contents are undefined. They are cleared, or what the program leaves of them would be
  // stored.
  HostBytes undefined;
  std::once_flag stored;
};

// For any thread. No lock is held in a call to the driver, which may hold one of its own in a callback.
class Arrivals {
 public:
  explicit Arrivals(const Addresses& addresses) : addresses_(addresses) {}

  void store(const Arrival& arrival, trace::Stream& stream) const;
  void add(std::shared_ptr<Arrival> arrival);
  // Stores those that are complete. In an event's callback, the event is not asked for its status.
  void store_complete(trace::Stream& stream, cl_event called_back = nullptr, cl_int its_status = 0);
  // What reads have yet to fill, in or near `bytes`.
  std::vector<HostBytes> unfilled_in(std::string_view bytes);
  // For memory that another read is about to fill.
  void forget_reads_into(std::string_view bytes);
  // Says whether the map was still awaited.
  bool forget_map(std::string_view bytes, trace::CallId call);
  // Their commands may still run, and the driver may be gone, so nothing is freed.
  void abandon();

 private:
  using ByAddress = std::multimap<const char*, std::shared_ptr<Arrival>>;

  std::shared_ptr<Arrival> take(const char* start, const std::function<bool(const Arrival&)>& is_wanted);

  const Addresses& addresses_;
  std::mutex mutex_;
  ByAddress awaited_;
  ByAddress abandoned_;
};

}  // namespace ocltst::capture
