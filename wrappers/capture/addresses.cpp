#include "addresses.hpp"

#include <cstring>

#include <ocltst/api/value_types.hpp>

namespace ocltst::capture {

using api::Part;

void Addresses::widen(api::Word start, uint64_t size) {
  lowest_ = std::min(lowest_.load(), start);
  highest_ = std::max(highest_.load(), start + size);
}

void Addresses::follow_allocations(api::Call& call) {
  allocations_.follow(call, api::Wrapper::own());
  const std::lock_guard lock(mutex_);
  if (common::allocates(call.function) && call.result != 0) widen(call.result, call.argument(Part::size));
}

void Addresses::follow_buffers(const api::Call& call) {
  const auto answer = call.function.position_of(Part::answer);
  if (!answer || call.arguments[*answer] == 0 || call.function.parameters[0].type != api::Type::mem) return;
  const auto type = api::value_type(static_cast<int64_t>(call.argument(Part::question)));
  if (!type || type->type != api::Type::device_address) return;
  size_t size = 0;
  api::Wrapper::own().clGetMemObjectInfo(call.pointer<_cl_mem>(0), CL_MEM_SIZE, sizeof size, &size, nullptr);
  // The recording has asked for the answer's size, if the program has not.
  const auto given = call.function.parameters[*answer].length_needed;
  const size_t length = given && call.arguments[*given] != 0 ? *call.pointer<size_t>(*given) : 0;
  const std::lock_guard lock(mutex_);
  for (const api::Word start : std::span(call.pointer<const api::Word>(*answer),
                                         std::min(length, call.length_of(*answer)) / sizeof(api::Word))) {
    if (start == 0) continue;
    in_buffers_.assign(start, size, call.arguments[0]);
    widen(start, size);
  }
}

bool Addresses::is_known(api::Word address) const {
  // It may be the end of an array.
  if (allocations_.find(address) || allocations_.find(address - 1)) return true;
  const std::lock_guard lock(mutex_);
  return in_buffers_.find(address - 1, 2) != nullptr;
}

bool Addresses::are_in(std::string_view bytes) const {
  const api::Word lowest = lowest_;
  const api::Word highest = highest_;
  // A packed struct, or a transfer from an odd offset, may have it anywhere.
  for (size_t at = 0; lowest <= highest && at + sizeof(api::Word) <= bytes.size(); ++at) {
    api::Word word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    if (word >= lowest && word <= highest && is_known(word)) return true;
  }
  return false;
}

void Addresses::attach(trace::Stream& stream, trace::CallId call, Role role, size_t position,
                       std::string_view bytes) const {
  stream.write_attachment(call, position, static_cast<uint32_t>(role), bytes);
  if (are_in(bytes)) stream.write_attachment(call, 0, static_cast<uint32_t>(Role::holds_address), "");
}

}  // namespace ocltst::capture
