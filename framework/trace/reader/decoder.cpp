#include "decoder.hpp"

#include <CL/cl.h>

#include <algorithm>
#include <span>

namespace ocltst::trace {
namespace {

using api::Part;
using api::Type;

constexpr size_t max_depth = 4096;

Data take_data(Bytes& bytes) {
  Data data{.position = bytes.number()};
  const uint64_t tagged_size = bytes.number();
  const uint64_t size = tagged_size / 2;
  if (tagged_size % 2 == 0) {
    data.bytes = bytes.take(size);
    return data;
  }
  data.blob = Blob{size, bytes.number()};
  for (uint64_t at = 0; at < size; at += piece_size) data.blob->pieces.push_back(bytes.number());
  return data;
}

void take_all_data(Bytes bytes, Call& call) {
  while (!bytes.rest.empty()) {
    if (call.data.size() == api::max_parameters * max_elements) throw Damage("a call has too many elements");
    call.data.push_back(take_data(bytes));
  }
}

// A build that fails has still run, and calls back.
bool is_refused(const Call& call) {
  return call.has_failed() && call.status != CL_BUILD_PROGRAM_FAILURE &&
         call.status != CL_COMPILE_PROGRAM_FAILURE && call.status != CL_LINK_PROGRAM_FAILURE;
}

CallId take_call_id(Bytes& bytes) {
  const auto stream = static_cast<uint32_t>(bytes.number());
  return {stream, bytes.number()};
}

}  // namespace

Object Call::object(Type type) const {
  const auto found = std::ranges::find(function->parameters, type, &api::Parameter::type);
  return found == function->parameters.end() ? Object()
                                             : arguments[found - function->parameters.begin()].object;
}

api::Word Call::word(Part part) const {
  const auto position = function->position_of(part);
  return position ? words[*position] : 0;
}

const Value* Call::argument(Part part) const {
  const auto position = function->position_of(part);
  return position ? &arguments[*position] : nullptr;
}

std::optional<Event> Decoder::decode(const Record& record, uint64_t time) {
  StreamState& stream = streams_[record.stream];
  Bytes bytes{record.payload};
  switch (record.kind) {
    case RecordKind::thread: {
      const uint64_t system_id = bytes.number();
      return ThreadStarted{stream.thread = ++thread_count_, system_id, bytes.rest};
    }
    case RecordKind::function:
      learn_function(stream, record.payload);
      return std::nullopt;
    case RecordKind::enter:
    case RecordKind::enter_callback:
      return enter(stream, record, time);
    case RecordKind::leave:
      return leave(stream, bytes, time);
    case RecordKind::step:
      return Step{stream.thread, time, record.payload};
    case RecordKind::label: {
      const api::Word kernel = bytes.number();
      objects_.label_kernel(kernel, bytes.rest);
      return std::nullopt;
    }
    case RecordKind::execution:
      return execution(bytes);
    case RecordKind::attachment: {
      const CallId call = take_call_id(bytes);
      const auto role = static_cast<uint32_t>(bytes.number());
      return Attachment{call, role, take_data(bytes)};
    }
  }
  return std::nullopt;  // Of a later release.
}

void Decoder::learn_function(StreamState& stream, std::string_view row) {
  auto known = functions_.find(row);
  if (known == functions_.end()) {
    try {
      known = functions_.emplace(row, api::parse_row(row)).first;
    } catch (const std::runtime_error& error) {
      throw Damage(std::string("a function's row cannot be read: ") + error.what());
    }
    api::Function& function = known->second;
    if (const api::Function* today = api::find_same_shape(function)) function = *today;
    function.id = functions_.size() - 1;
    if (function.struct_size != 0) values_.learn_struct(function);
  }
  stream.functions.push_back({&known->second});
}

Entered Decoder::enter(StreamState& stream, const Record& record, uint64_t time) {
  Bytes bytes{record.payload};
  const bool is_callback = record.kind == RecordKind::enter_callback;
  const api::Word target = is_callback ? bytes.number() : 0;
  const uint64_t index = bytes.number();
  if (index >= stream.functions.size()) throw Damage("a call has an unknown function");
  if (stream.functions[index].function->struct_size != 0) throw Damage("a call has the row of a struct");
  if (stream.depth == max_depth) throw Damage("calls nest too deeply");
  KnownFunction& known = stream.functions[index];
  const size_t count = known.function->parameters.size();
  for (size_t position = 0; position < count; ++position)
    known.last_words[position] += unzigzag(bytes.number());

  if (stream.depth == stream.stack.size()) stream.stack.emplace_back();
  Call& call = stream.stack[stream.depth];
  call = {.id = {record.stream, stream.call_count++},
          .thread = stream.thread,
          .function = known.function,
          .inside = stream.depth == 0 ? 0 : stream.stack[stream.depth - 1].number,
          .depth = stream.depth,
          .is_callback = is_callback,
          .words = known.last_words,
          .data = std::move(call.data),
          .arguments = std::move(call.arguments),
          .entered = time};
  call.data.clear();
  call.arguments.clear();
  take_all_data(bytes, call);
  call.number = ++call_count_;
  ++stream.depth;
  if (detail_ == Detail::raw) return {&call};

  if (is_callback) find_registration(call, target);
  for (size_t position = 0; position < count; ++position)
    call.arguments.push_back(values_.argument(call, position));
  register_callback(call);
  // On entering, since another thread may be given the address before a release has returned.
  follow_references(call);
  return {&call};
}

Left Decoder::leave(StreamState& stream, Bytes bytes, uint64_t time) {
  if (stream.depth == 0) throw Damage("a call returns that was not entered");
  Call& call = stream.stack[stream.depth - 1];
  const api::Function& function = *call.function;
  const uint64_t flags = bytes.number();
  if ((flags & leave_has_status) != 0) call.status = static_cast<int32_t>(unzigzag(bytes.number()));
  const api::Word result = function.result.type == Type::status ? 0 : bytes.number();
  const size_t input_count = call.data.size();
  take_all_data(bytes, call);
  call.left = time;
  --stream.depth;
  if (detail_ == Detail::raw) return {&call};

  if (is_refused(call)) drop_registration(call);
  if (function.result.type != Type::status) call.returned = values_.result(call, result);
  const auto outputs = std::span(call.data).subspan(input_count);
  for (size_t position = 0; position < call.arguments.size(); ++position) {
    if (call.arguments[position].kind == Value::Kind::address &&
        std::ranges::count(outputs, position, &Data::position) > 0)
      call.arguments[position] = values_.argument(call, position);
  }
  if (const Value* name = call.argument(Part::name);
      name && call.returned.is_new && function.result.type == Type::kernel)
    call.returned.object = objects_.label_kernel(result, name->text);
  const Object queue = follow_queues(call);
  call.awaits_execution = (flags & leave_awaits_execution) != 0;
  if (call.awaits_execution) {
    awaited_[call.id] = {
        call.number, &function, call.thread, call.entered, time, queue, call.object(Type::kernel)};
  }
  return {&call};
}

// A command buffer runs on its own queue, unless it is given another.
Object Decoder::follow_queues(const Call& call) {
  const Value* given = call.argument(Part::queue);
  if (!given) return {};
  Object queue = given->items.empty() ? given->object : given->items[0].object;
  if (const auto own = command_buffer_queues_.find(call.word(Part::command_buffer));
      !queue && own != command_buffer_queues_.end())
    queue = own->second;
  if (call.returned.is_new && call.function->result.type == Type::handle)
    command_buffer_queues_[call.returned.number] = queue;
  return queue;
}

void Decoder::follow_references(const Call& call) {
  for (size_t position = 0; position < call.arguments.size(); ++position) {
    const api::Parameter& parameter = call.function->parameters[position];
    if (parameter.lifetime < api::Lifetime::retained || !parameter.is_handle()) continue;
    objects_.count_reference(parameter.type, call.words[position],
                             parameter.lifetime == api::Lifetime::retained ? 1 : -1);
  }
}

std::optional<Decoder::CallbackKey> Decoder::callback_given_to(const Call& call) {
  const api::Word callback = call.word(Part::callback);
  if (callback == 0) return std::nullopt;
  const api::Function& function = *call.function;
  const bool has_subject = function.result.lifetime != api::Lifetime::created &&
                           function.parameters[0].is_handle() && !function.does(api::Effect::runs_host_code);
  return CallbackKey{callback, call.word(Part::user_data), has_subject ? call.words[0] : 0};
}

// On entering, since the callback may come before the call returns.
void Decoder::register_callback(const Call& call) {
  const auto key = callback_given_to(call);
  if (!key) return;
  const bool makes_subject = call.function->result.lifetime == api::Lifetime::created;
  // With no subject a callback may come any number of times, and is put down to the latest call.
  if (makes_subject) registrations_.erase(*key);
  registrations_.emplace(*key, Registration{call.number, call.word(Part::status), makes_subject});
}

// Otherwise the callback of a second try would be put down to the first.
void Decoder::drop_registration(const Call& refused) {
  const auto key = callback_given_to(refused);
  if (!key) return;
  for (auto [first, last] = registrations_.equal_range(*key); last != first;) {
    if ((--last)->second.call != refused.number) continue;
    registrations_.erase(last);
    return;
  }
}

void Decoder::find_registration(Call& callback, api::Word target) {
  const api::Word user_data = callback.word(Part::user_data);
  auto [first, last] = registrations_.equal_range({target, user_data, callback.words[0]});
  if (first == last) std::tie(first, last) = registrations_.equal_range({target, user_data, 0});
  if (first == last) return;
  const api::Word status = callback.word(Part::status);
  auto found =
      std::find_if(first, last, [&](const auto& entry) { return entry.second.awaited_status == status; });
  if (found == last) found = first;
  callback.registered_by = found->second.call;
  if (!found->second.makes_subject) {
    registrations_.erase(found);
  } else if (const auto& given = callback.function->parameters;
             !given.empty() && given[0].type == Type::program && callback.words[0] != 0) {
    objects_.expect(Type::program, callback.words[0]);
  }
}

// A command is queued during the call that enqueues it. So each one narrows down how the device's clock lies
// to the host's, and the estimate moves only as far as it must, which keeps a queue's commands in order.
std::optional<Event> Decoder::execution(Bytes bytes) {
  auto awaited = awaited_.extract(take_call_id(bytes));
  if (!awaited) return std::nullopt;  // The call was lost to damage.
  Execution& command = awaited.mapped();
  command.status = static_cast<int32_t>(unzigzag(bytes.number()));
  if (bytes.rest.empty()) return command;
  DeviceTimes& times = command.times.emplace();
  const auto all = {&times.queued, &times.submitted, &times.started, &times.ended};
  uint64_t last = 0;
  for (uint64_t* time : all) *time = last += unzigzag(bytes.number());

  uint64_t& offset =
      clock_offsets_.try_emplace(command.queue.number, command.entered - times.queued).first->second;
  const auto estimate = static_cast<int64_t>(times.queued + offset);
  offset =
      std::clamp<int64_t>(estimate, command.entered, std::max(command.entered, command.left)) - times.queued;
  // Times that run backwards are the driver's mistake, and become a duration of nothing.
  last = 0;
  for (uint64_t* time : all) *time = last = std::max<int64_t>(last, static_cast<int64_t>(*time + offset));
  return command;
}

std::vector<const Call*> Decoder::calls_in_flight() const {
  std::vector<const Call*> calls;
  for (const auto& [number, stream] : streams_) {
    for (size_t depth = 0; depth < stream.depth; ++depth) calls.push_back(&stream.stack[depth]);
  }
  std::ranges::sort(calls, {}, &Call::number);
  return calls;
}

}  // namespace ocltst::trace
