#include "transfers.hpp"

#include "new_memory.hpp"
#include "shared_objects.hpp"

namespace ocltst::capture {
namespace {

using api::Part;
using api::Type;

// Empty if the driver has accepted a range that is not all there.
std::string_view span_at(api::Word pointer, const api::HostRows& rows) {
  const api::Word start = pointer + rows.offset;
  const bool is_there =
      rows.span() != 0 && !trace::ReadableMemory().bytes(start + rows.span() - 1, 1).empty();
  return {reinterpret_cast<const char*>(start), is_there ? rows.span() : 0};
}

// Makes the call. Unless it blocks or fails, gives its event.
Event proceed_for_event(CapturedCall& captured) {
  captured.wants_event |= !captured.call.blocks();
  captured.proceed();
  return captured.call.blocks() ? nullptr : captured.event;
}

}  // namespace

void Transfers::send(const CapturedCall& captured, size_t position, const HostBytes& bytes) {
  with_rows_alone(bytes, arrivals_.unfilled_in(bytes.span), [&](std::string_view alone) {
    addresses_.attach(captured.stream, captured.id, Role::sent, position, alone);
  });
}

void Transfers::receive(const CapturedCall& captured, std::shared_ptr<Arrival> arrival) {
  if (!arrival->is_map) arrivals_.forget_reads_into(arrival->bytes);
  if (arrival->event) return arrivals_.add(std::move(arrival));
  arrivals_.store(*arrival, captured.stream);
}

void Transfers::copy(CapturedCall& captured, trace::RecordedCall& recorded) {
  api::Call& call = captured.call;
  std::vector<size_t> inputs;
  std::optional<size_t> output;
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    const api::Parameter& parameter = call.function.parameters[position];
    if (parameter.type != Type::host || call.arguments[position] == 0) continue;
    // The host may not touch SVM that is not mapped, and what it does with no map is followed elsewhere.
    if (addresses_.allocation_at(call.arguments[position])) continue;
    // A recorded command uses the memory each time that it runs. A replay names it.
    if (call.function.does(api::Effect::records) && position != call.function.position_of(Part::colour))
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

  Event event;
  if (output) {
    event = proceed_for_event(captured);
  } else {
    captured.proceed();
  }
  if (call.status() == CL_SUCCESS) attach_shape(captured);
  if (call.function.result.type == Type::mem && !captured.is_nested) clear_new_memory(captured);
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

void Transfers::map(CapturedCall& captured, trace::RecordedCall& recorded) {
  api::Call& call = captured.call;
  const Event event = proceed_for_event(captured);
  if (call.status() != CL_SUCCESS) return recorded.leave();
  const api::HostRows rows = api::host_rows(call, api::Wrapper::own());
  captured.attach(Role::rows, rows);
  recorded.leave();

  const api::Word pointer =
      call.function.result.type == Type::mapped ? call.result : call.argument(Part::pointer);
  // Such memory needs no map, and is followed as if it had none.
  const auto allocation = addresses_.allocation_at(pointer);
  if (allocation && allocation->is_host_visible && call.function.result.type != Type::mapped) return;
  const cl_map_flags flags = call.argument(Part::flags);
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

void Transfers::unmap(CapturedCall& captured, trace::RecordedCall& recorded) {
  const api::Word pointer = captured.call.argument(Part::pointer);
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
  captured.proceed();
  recorded.leave();
  lock.lock();
  if (captured.call.status() != CL_SUCCESS) maps_.insert(std::move(entry));
}

}  // namespace ocltst::capture
