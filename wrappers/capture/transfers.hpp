// Stores the bytes that pass between the host's memory and the device. Each member makes and leaves the call.
#pragma once

#include <ocltst/trace/writer/recorded_call.hpp>

#include "arrivals.hpp"

namespace ocltst::capture {

class Transfers {
 public:
  explicit Transfers(Arrivals& arrivals) : arrivals_(arrivals) {}

  // For any function with a `host` parameter.
  void copy(const CapturedCall& captured, trace::RecordedCall& recorded);
  void map(const CapturedCall& captured, trace::RecordedCall& recorded);
  void unmap(const CapturedCall& captured, trace::RecordedCall& recorded);
  // For a function that makes or frees SVM.
  void follow_svm(const CapturedCall& captured, trace::RecordedCall& recorded);

 private:
  struct Map {
    trace::CallId call;
    std::string_view bytes;
    api::HostRows rows;
    bool is_for_writing;
  };

  // The host may not touch SVM that is not mapped.
  bool is_svm(api::Word address);
  void send(const CapturedCall& captured, size_t position, const HostBytes& bytes);
  void receive(const CapturedCall& captured, std::shared_ptr<Arrival> arrival);

  Arrivals& arrivals_;
  std::mutex mutex_;
  std::multimap<api::Word, Map> maps_;
  std::map<api::Word, size_t, std::greater<>> svm_sizes_;
};

}  // namespace ocltst::capture
