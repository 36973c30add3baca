#pragma once

#include <memory>

#include <ocltst/api/wrapper.hpp>
#include <ocltst/common/gates.hpp>
#include <ocltst/trace/format/capture_format.hpp>
#include <ocltst/trace/writer/stream.hpp>

namespace ocltst::capture {

using common::Gates;
using common::opens_gate;

// A reference of our own.
using Event = std::shared_ptr<_cl_event>;

inline Event own_event(cl_event event) {
  return event ? Event(event, [](cl_event held) { api::Wrapper::own().clReleaseEvent(held); }) : nullptr;
}

inline cl_int status_of(const Event& event) {
  cl_int status = CL_QUEUED;
  api::Wrapper::own().clGetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                                     nullptr);
  return status;
}

// A call in flight, and where its records go.
struct CapturedCall {
  api::Call& call;
  trace::Stream& stream;
  trace::CallId id;
  bool is_nested = false;  // In a callback, where no call may block.
  bool wants_event = false;
  Event event;  // Of the command, if it was wanted.

  void proceed() {
    if (!wants_event) return call.proceed();
    event = own_event(api::Wrapper::proceed_for_event(call));
  }

  void attach(Role role, size_t position, std::string_view bytes) const {
    stream.write_attachment(id, position, static_cast<uint32_t>(role), bytes);
  }

  template <typename Plain>
  void attach(Role role, const Plain& value) const {
    attach(role, 0, trace::bytes_of(value));
  }

  // The handles or addresses in the argument that plays the part.
  std::span<const api::Word> words(api::Part part) const {
    const auto position = call.function.position_of(part);
    return position ? call.words_in(*position) : std::span<const api::Word>();
  }

  // 0 if it names none.
  api::Word queue() const { return common::queue_of(call); }
};

}  // namespace ocltst::capture
