// Stores the bytes that pass between the host's memory and the device. Each member makes and leaves the call.
#pragma once

#include <ocltst/trace/writer/recorded_call.hpp>

#include "arrivals.hpp"

namespace ocltst::capture {

class Transfers {
 public:
  Transfers(const Addresses& addresses, Arrivals& arrivals) : addresses_(addresses), arrivals_(arrivals) {}

  // For any function with a `host` parameter.
  void copy(CapturedCall& captured, trace::RecordedCall& recorded);
  void map(CapturedCall& captured, trace::RecordedCall& recorded);
  void unmap(CapturedCall& captured, trace::RecordedCall& recorded);

 private:
  struct Map {
    trace::CallId call;
    std::string_view bytes;
    api::HostRows rows;
    bool is_for_writing;
  };

  void send(const CapturedCall& captured, size_t position, const HostBytes& bytes);
  void receive(const CapturedCall& captured, std::shared_ptr<Arrival> arrival);

  const Addresses& addresses_;
  Arrivals& arrivals_;
  std::mutex mutex_;
  std::multimap<api::Word, Map> maps_;
};

}  // namespace ocltst::capture
