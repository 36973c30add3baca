#include "command_timer.hpp"

#include <algorithm>

namespace ocltst::trace {
namespace {

using api::FunctionId;
using api::Type;
using api::Word;

// Bounds what a queue that never gets on can make the timer, and a reader, hold.
constexpr size_t max_unfinished = 65536;

FunctionId id_of(const api::Function& function) { return static_cast<FunctionId>(function.id); }

// The position of the event that a command gives, for a vendor's functions too.
std::optional<size_t> event_position(const api::Function& function) {
  const auto& parameters = function.parameters;
  if (parameters.empty() || parameters[0].type != Type::queue || parameters[0].is_indirect())
    return std::nullopt;
  for (size_t position = parameters.size() - 1; position > 0; --position) {
    const api::Parameter& parameter = parameters[position];
    if (parameter.type == Type::event && parameter.out && !parameter.is_array()) return position;
  }
  return std::nullopt;
}

// With profiling on, or nothing if that would be no change or is no queue of the host.
std::optional<std::vector<cl_queue_properties>> with_profiling(std::vector<cl_queue_properties> list) {
  if (list.empty()) list.push_back(0);
  for (size_t key = 0; key + 1 < list.size(); key += 2) {
    if (list[key] != CL_QUEUE_PROPERTIES) continue;
    if ((list[key + 1] & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) != 0) return std::nullopt;
    list[key + 1] |= CL_QUEUE_PROFILING_ENABLE;
    return list;
  }
  list.insert(list.begin(), {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE});
  return list;
}

// Passes an info query on with nowhere to put the answer, so that only its validity is learnt.
bool is_valid_query(api::Call& call) {
  size_t size = 0;
  api::Call probe = call;
  probe.arguments[2] = probe.arguments[3] = 0;
  probe.arguments[4] = reinterpret_cast<Word>(&size);
  probe.proceed();
  call.result = probe.result;
  return call.status() == CL_SUCCESS;
}

}  // namespace

bool CommandTimer::has_interest_in(const api::Function& function) {
  switch (id_of(function)) {
    case FunctionId::clCreateCommandQueue:
    case FunctionId::clCreateCommandQueueWithProperties:
    case FunctionId::clCreateCommandQueueWithPropertiesKHR:
    case FunctionId::clSetCommandQueueProperty:
    case FunctionId::clGetCommandQueueInfo:
    case FunctionId::clRetainCommandQueue:
    case FunctionId::clReleaseCommandQueue:
    case FunctionId::clGetEventInfo:
    case FunctionId::clGetEventProfilingInfo:
    case FunctionId::clWaitForEvents:
    case FunctionId::clFinish:
      return true;
    default:
      return event_position(function).has_value();
  }
}

void CommandTimer::proceed_and_leave(api::Call& call, RecordedCall& recorded, Stream& stream) {
  auto* const queue = call.pointer<_cl_command_queue>(0);
  std::optional<Search> search;
  bool searches_everywhere = false;
  switch (id_of(call.function)) {
    case FunctionId::clCreateCommandQueue:
    case FunctionId::clCreateCommandQueueWithProperties:
    case FunctionId::clCreateCommandQueueWithPropertiesKHR:
      create_queue(call);
      break;
    case FunctionId::clSetCommandQueueProperty:
      set_queue_property(call);
      break;
    case FunctionId::clGetCommandQueueInfo:
      answer_queue_query(call);
      break;
    case FunctionId::clRetainCommandQueue:
      call.proceed();
      if (call.status() == CL_SUCCESS) count_reference(queue, 1);
      break;
    case FunctionId::clReleaseCommandQueue:
      // First, since a held event may keep the queue and its context alive.
      if (count_reference(queue, -1) == 0) collect(stream, queue, Search::all_and_let_go);
      call.proceed();
      if (call.status() != CL_SUCCESS) count_reference(queue, 1);
      break;
    case FunctionId::clGetEventInfo:
      answer_event_query(call);
      searches_everywhere = true;
      break;
    case FunctionId::clGetEventProfilingInfo:
      answer_profiling_query(call);
      break;
    case FunctionId::clWaitForEvents:
      call.proceed();
      searches_everywhere = true;
      break;
    case FunctionId::clFinish:
      call.proceed();
      search = Search::all;
      break;
    default:
      return enqueue(call, recorded, stream);
  }
  recorded.leave();
  if (recorded.is_nested()) return;  // In a callback the driver may hold the lock of an event.
  if (search) collect(stream, queue, *search);
  if (searches_everywhere) collect_everywhere(stream);
}

void CommandTimer::create_queue(api::Call& call) {
  Queue queue;
  std::optional<std::vector<cl_queue_properties>> changed;
  Word& properties = call.arguments[2];
  if (id_of(call.function) == FunctionId::clCreateCommandQueue) {
    queue.hides_profiling = (properties & CL_QUEUE_PROFILING_ENABLE) == 0;
    properties |= CL_QUEUE_PROFILING_ENABLE;
  } else {
    const std::string_view asked = ReadableMemory().property_list(properties);
    queue.asked_properties.resize(asked.size() / sizeof(cl_queue_properties));
    asked.copy(reinterpret_cast<char*>(queue.asked_properties.data()), asked.size());
    if (properties == 0 || !asked.empty()) changed = with_profiling(queue.asked_properties);
    queue.hides_profiling = changed.has_value();
    if (changed) properties = reinterpret_cast<Word>(changed->data());
  }
  call.proceed();
  const std::lock_guard lock(mutex_);
  if (call.result != 0) queues_[reinterpret_cast<cl_command_queue>(call.result)] = std::move(queue);
}

void CommandTimer::set_queue_property(api::Call& call) {
  call.proceed();
  auto* const queue = call.pointer<_cl_command_queue>(0);
  if (call.status() != CL_SUCCESS || !hides_profiling(queue)) return;
  if (auto* old = call.pointer<cl_bitfield>(3)) *old &= ~cl_bitfield{CL_QUEUE_PROFILING_ENABLE};
  const std::lock_guard lock(mutex_);
  if ((call.arguments[1] & CL_QUEUE_PROFILING_ENABLE) != 0) queues_[queue].hides_profiling = false;
}

void CommandTimer::answer_queue_query(api::Call& call) {
  auto* const queue = call.pointer<_cl_command_queue>(0);
  if (!hides_profiling(queue)) return call.proceed();
  if (call.arguments[1] != CL_QUEUE_PROPERTIES_ARRAY) {
    call.proceed();
    auto* const flags = call.pointer<cl_bitfield>(3);
    if (call.arguments[1] == CL_QUEUE_PROPERTIES && call.status() == CL_SUCCESS && flags)
      *flags &= ~cl_bitfield{CL_QUEUE_PROFILING_ENABLE};
    return;
  }
  if (!is_valid_query(call)) return;
  const std::lock_guard lock(mutex_);
  const auto& asked = queues_[queue].asked_properties;
  const size_t size = asked.size() * sizeof asked[0];
  if (auto* answer = call.pointer<cl_queue_properties>(3)) {
    if (call.arguments[2] < size) return call.fail(CL_INVALID_VALUE);
    std::ranges::copy(asked, answer);
  }
  if (auto* size_ret = call.pointer<size_t>(4)) *size_ret = size;
}

void CommandTimer::answer_event_query(api::Call& call) {
  call.proceed();
  auto* const count = call.pointer<cl_uint>(3);
  if (call.arguments[1] != CL_EVENT_REFERENCE_COUNT || call.status() != CL_SUCCESS || !count) return;
  const std::lock_guard lock(mutex_);
  for (const auto& [queue, commands] : commands_) {
    *count -= std::ranges::count(commands, call.pointer<_cl_event>(0), &Command::event);
  }
}

// The call goes first, so that a wrapper beneath can stop a released event before the driver is asked about
// it.
void CommandTimer::answer_profiling_query(api::Call& call) {
  auto* const time = call.arguments[2] >= sizeof(cl_ulong) ? call.pointer<cl_ulong>(3) : nullptr;
  const cl_ulong untouched = time ? *time : 0;
  call.proceed();
  if (call.status() != CL_SUCCESS) return;
  cl_command_queue queue = nullptr;
  own_.clGetEventInfo(call.pointer<_cl_event>(0), CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, nullptr);
  if (!hides_profiling(queue)) return;
  if (time) *time = untouched;
  call.fail(CL_PROFILING_INFO_NOT_AVAILABLE);
}

void CommandTimer::enqueue(api::Call& call, RecordedCall& recorded, Stream& stream) {
  auto* const queue = call.pointer<_cl_command_queue>(0);
  const size_t position = *event_position(call.function);
  bool has_room = false;
  {
    const std::lock_guard lock(mutex_);
    const auto held = commands_.find(queue);
    has_room = queues_.contains(queue) && (held == commands_.end() || held->second.size() < max_unfinished);
  }
  cl_event event = nullptr;
  auto* const asked = call.pointer<cl_event>(position);
  // clEnqueueMarker must fail without an event.
  if (has_room && !asked && adds_events_ && id_of(call.function) != FunctionId::clEnqueueMarker)
    call.arguments[position] = reinterpret_cast<Word>(&event);
  call.proceed();
  call.arguments[position] = reinterpret_cast<Word>(asked);
  const bool is_enqueued = call.status() == CL_SUCCESS;
  if (has_room && is_enqueued && asked && *asked && own_.clRetainEvent(*asked) == CL_SUCCESS) event = *asked;
  recorded.leave(is_enqueued && event);
  if (is_enqueued && event) {
    const std::lock_guard lock(mutex_);
    commands_[queue].push_back({event, recorded.id(), stream.file()});
  }
  if (!recorded.is_nested()) collect(stream, queue, Search::until_unfinished);
}

bool CommandTimer::hides_profiling(cl_command_queue queue) {
  const std::lock_guard lock(mutex_);
  const auto found = queues_.find(queue);
  return found != queues_.end() && found->second.hides_profiling;
}

size_t CommandTimer::count_reference(cl_command_queue queue, int change) {
  const std::lock_guard lock(mutex_);
  const auto found = queues_.find(queue);
  return found == queues_.end() ? 0 : found->second.references += change;
}

void CommandTimer::collect(Stream& stream, cl_command_queue queue, Search search) {
  std::vector<Command> unfinished;
  std::unique_lock lock(mutex_);
  while (unfinished.empty() || search != Search::until_unfinished) {
    const auto held = commands_.find(queue);
    if (held == commands_.end() || held->second.empty()) break;
    Command command = std::move(held->second.front());
    held->second.pop_front();
    lock.unlock();
    if (!finish(stream, command, search)) unfinished.push_back(std::move(command));
    lock.lock();
  }
  auto& commands = commands_[queue];
  commands.insert(commands.begin(), unfinished.begin(), unfinished.end());
  if (commands.empty()) commands_.erase(queue);
}

void CommandTimer::collect_everywhere(Stream& stream) {
  std::vector<cl_command_queue> busy;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [queue, commands] : commands_) busy.push_back(queue);
  }
  for (auto* const queue : busy) collect(stream, queue, Search::until_unfinished);
}

// Records the command and releases its event, unless it is yet to end.
bool CommandTimer::finish(Stream& stream, const Command& command, Search search) const {
  DeviceTimes times;
  const auto read = [&](cl_profiling_info which, uint64_t& time) {
    return own_.clGetEventProfilingInfo(command.event, which, sizeof time, &time, nullptr) == CL_SUCCESS;
  };
  const bool has_times = read(CL_PROFILING_COMMAND_END, times.ended) && times.ended != 0 &&
                         read(CL_PROFILING_COMMAND_START, times.started) &&
                         read(CL_PROFILING_COMMAND_SUBMIT, times.submitted) &&
                         read(CL_PROFILING_COMMAND_QUEUED, times.queued);
  cl_int status = CL_COMPLETE;
  if (!has_times) {
    if (search == Search::until_unfinished) return false;
    own_.clGetEventInfo(command.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    if (status > CL_COMPLETE && search == Search::all) return false;
  }
  if (command.file.lock() == stream.file())
    stream.write_execution(command.call, status, has_times ? std::optional(times) : std::nullopt);
  own_.clReleaseEvent(command.event);
  return true;
}

}  // namespace ocltst::trace
