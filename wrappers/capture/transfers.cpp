#include "transfers.hpp"

#include <ocltst/api/wrapper.hpp>

#include "new_memory.hpp"

namespace ocltst::capture {
namespace {

using api::Type;

// Empty if the driver has accepted a range that is not all there.
std::string_view span_at(api::Word pointer, const api::HostRows& rows) {
  const api::Word start = pointer + rows.offset;
  const bool is_there =
      rows.span() != 0 && !trace::ReadableMemory().bytes(start + rows.span() - 1, 1).empty();
  return {reinterpret_cast<const char*>(start), is_there ? rows.span() : 0};
}

// Makes the call. Unless it blocks or fails, gives a reference to its event.
cl_event proceed_for_event(const CapturedCall& captured) {
  api::Call& call = captured.call;
  const auto position = call.function.position_of("event");
  if (!position || captured.is_blocking()) {
    call.proceed();
    return nullptr;
  }
  cl_event added = nullptr;
  const api::Word given = call.arguments[*position];
  if (given == 0) call.arguments[*position] = reinterpret_cast<api::Word>(&added);
  call.proceed();
  cl_event event = call.status() == CL_SUCCESS ? *call.pointer<cl_event>(*position) : nullptr;
  call.arguments[*position] = given;
  if (event) api::Wrapper::own().clRetainEvent(event);
  // A wrapper further on has seen it made, and must see it released.
  if (event && added) api::Wrapper::next().clReleaseEvent(added);
  return event;
}

}  // namespace

bool Transfers::is_svm(api::Word address) {
  const std::lock_guard lock(mutex_);
  const auto found = svm_sizes_.lower_bound(address);
  return found != svm_sizes_.end() && address - found->first < found->second;
}

void Transfers::send(const CapturedCall& captured, size_t position, const HostBytes& bytes) {
  with_rows_alone(bytes, arrivals_.unfilled_in(bytes.span),
                  [&](std::string_view alone) { captured.attach(Role::sent, position, alone); });
}

void Transfers::receive(const CapturedCall& captured, std::shared_ptr<Arrival> arrival) {
  if (!arrival->is_map) arrivals_.forget_reads_into(arrival->bytes);
  if (arrival->event) return arrivals_.add(std::move(arrival));
  arrival->store(captured.stream);
}

void Transfers::copy(const CapturedCall& captured, trace::RecordedCall& recorded) {
  api::Call& call = captured.call;
  std::vector<size_t> inputs;
  std::optional<size_t> output;
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    const api::Parameter& parameter = call.function.parameters[position];
    if (parameter.type != Type::host || call.arguments[position] == 0 || is_svm(call.arguments[position]))
      continue;
    if (parameter.out) {
      output = position;
    } else {
      inputs.push_back(position);
    }
  }
  const bool uses_host = output || !inputs.empty();
  // Also for a call that will not return.
  api::HostRows rows = uses_host ? api::host_rows(call, api::Wrapper::own()) : api::HostRows();
  if (uses_host) captured.attach(Role::rows, rows);

  cl_event event = nullptr;
  if (output) {
    event = proceed_for_event(captured);
  } else {
    call.proceed();
  }
  // No call may block in a callback.
  if (call.function.result.type == Type::mem && !recorded.is_nested()) clear_new_memory(captured);
  if (!uses_host || call.status() != CL_SUCCESS) return recorded.leave();
  if (call.function.result.type == Type::mem)
    captured.attach(Role::rows, rows = api::host_rows(call, api::Wrapper::own()));
  // Only now, since a call that is refused may name any range.
  for (const size_t position : inputs)
    send(captured, position, {span_at(call.arguments[position], rows), rows});
  recorded.leave();
  if (output) {
    receive(captured,
            std::make_shared<Arrival>(captured.id, Role::received, *output,
                                      span_at(call.arguments[*output], rows), event, false, nullptr, rows));
  }
}

void Transfers::map(const CapturedCall& captured, trace::RecordedCall& recorded) {
  api::Call& call = captured.call;
  cl_event event = proceed_for_event(captured);
  if (call.status() != CL_SUCCESS) return recorded.leave();
  const api::HostRows rows = api::host_rows(call, api::Wrapper::own());
  captured.attach(Role::rows, rows);
  recorded.leave();

  const api::Word pointer =
      call.function.result.type == Type::mapped ? call.result : captured.argument("svm_ptr");
  const cl_map_flags flags = captured.argument("map_flags") | captured.argument("flags");
  const std::string_view bytes(reinterpret_cast<const char*>(pointer), rows.span());
  std::unique_lock lock(mutex_);
  maps_.emplace(pointer, Map{captured.id, bytes, rows, flags != CL_MAP_READ});
  lock.unlock();
  // Of a map that is only for writing, a replay needs to know just when it was ready.
  const bool is_for_reading = flags == 0 || (flags & CL_MAP_READ) != 0;
  auto arrival = std::make_shared<Arrival>(captured.id, Role::received, trace::result_position,
                                           bytes.substr(0, is_for_reading ? bytes.size() : 0), event, true,
                                           nullptr, rows);
  if (flags == CL_MAP_WRITE_INVALIDATE_REGION && pointer != 0) arrival->undefined = {bytes, rows};
  receive(captured, std::move(arrival));
}

void Transfers::unmap(const CapturedCall& captured, trace::RecordedCall& recorded) {
  const api::Word pointer = captured.argument("mapped_ptr") | captured.argument("svm_ptr");
  std::unique_lock lock(mutex_);
  const auto [first, last] = maps_.equal_range(pointer);
  auto entry = first == last ? decltype(maps_)::node_type() : maps_.extract(std::prev(last));
  lock.unlock();
  if (entry) {
    const Map& ended = entry.mapped();
    const bool was_ready = !arrivals_.forget_map(ended.bytes, ended.call);
    if (was_ready && ended.is_for_writing)
      send(captured, 0, {span_at(pointer, {ended.bytes.size()}), ended.rows});
  }
  captured.call.proceed();
  recorded.leave();
  lock.lock();
  if (captured.call.status() != CL_SUCCESS) maps_.insert(std::move(entry));
}

void Transfers::follow_svm(const CapturedCall& captured, trace::RecordedCall& recorded) {
  api::Call& call = captured.call;
  std::unique_lock lock(mutex_);
  svm_sizes_.erase(captured.argument("svm_pointer"));
  if (const auto* pointers = reinterpret_cast<const api::Word*>(captured.argument("svm_pointers"))) {
    for (size_t index = 0; index < captured.argument("num_svm_pointers"); ++index)
      svm_sizes_.erase(pointers[index]);
  }
  lock.unlock();
  call.proceed();
  if (call.function.result.type == Type::svm && !recorded.is_nested()) clear_new_memory(captured);
  recorded.leave();
  lock.lock();
  if (call.function.result.type == Type::svm && call.result != 0)
    svm_sizes_[call.result] = captured.argument("size");
}

}  // namespace ocltst::capture
