#pragma once

#include <ocltst/trace/format/capture_format.hpp>
#include <ocltst/trace/writer/stream.hpp>

namespace ocltst::capture {

// A call in flight, and where its records go.
struct CapturedCall {
  api::Call& call;
  trace::Stream& stream;
  trace::CallId id;

  void attach(Role role, size_t position, std::string_view bytes) const {
    stream.write_attachment(id, position, static_cast<uint32_t>(role), bytes);
  }

  template <typename Plain>
  void attach(Role role, const Plain& value) const {
    attach(role, 0, trace::bytes_of(value));
  }

  bool is_blocking() const {
    const auto& parameters = call.function.parameters;
    const auto found = std::ranges::find(parameters, api::Type::blocking, &api::Parameter::type);
    return found != parameters.end() && call.arguments[found - parameters.begin()] != 0;
  }

  // 0 if the function has no such parameter.
  api::Word argument(std::string_view name) const {
    const auto position = call.function.position_of(name);
    return position ? call.arguments[*position] : 0;
  }
};

}  // namespace ocltst::capture
