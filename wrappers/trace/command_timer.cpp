#include "command_timer.hpp"

#include <algorithm>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::trace {
namespace {

using api::Effect;
using api::Part;
using api::Type;
using api::Word;

// Bounds what a queue that never gets on can make the timer, and a reader, hold.
constexpr size_t max_unfinished = 65536;

// Of an info query.
struct Answer {
  size_t room;
  size_t value;
  size_t size_ret;
};

Answer answer_of(const api::Function& query) {
  const size_t value = *query.position_of(Part::answer);
  return {*query.parameters[value].length, value, *query.parameters[value].length_needed};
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
  const Answer answer = answer_of(call.function);
  probe.arguments[answer.room] = probe.arguments[answer.value] = 0;
  probe.arguments[answer.size_ret] = reinterpret_cast<Word>(&size);
  probe.proceed();
  call.result = probe.result;
  return call.status() == CL_SUCCESS;
}

}  // namespace

CommandTimer::Interest CommandTimer::interest_in(const api::Function& function) {
  if (function.does(Effect::enqueues))
    return function.position_of(Part::event) ? Interest::command : Interest::none;
  if (function.does(Effect::waits)) return Interest::wait;
  const bool has_settings = function.position_of(Part::properties) || function.position_of(Part::flags);
  if (function.result.type == Type::queue && function.result.lifetime == api::Lifetime::created &&
      has_settings)
    return Interest::new_queue;
  if (function.parameters.empty() || function.parameters[0].is_indirect()) return Interest::none;
  const api::Parameter& subject = function.parameters[0];
  const auto question = function.position_of(Part::question);
  const auto answer = function.position_of(Part::answer);
  const std::string_view asked = question && answer && function.parameters[*answer].length_needed
                                     ? function.parameters[*question].group
                                     : std::string_view();
  if (subject.type == Type::event && asked == "event_info") return Interest::event_query;
  if (subject.type == Type::event && asked == "profiling_info") return Interest::profiling_query;
  if (subject.type != Type::queue) return Interest::none;
  if (asked == "command_queue_info") return Interest::queue_query;
  if (subject.lifetime == api::Lifetime::retained) return Interest::queue_retain;
  if (subject.lifetime == api::Lifetime::released) return Interest::queue_release;
  if (function.does(Effect::finishes)) return Interest::finish;
  return function.does(Effect::configures) && has_settings ? Interest::queue_setting : Interest::none;
}

void CommandTimer::proceed_and_leave(Interest interest, api::Call& call, RecordedCall& recorded,
                                     Stream& stream) {
  auto* const queue = call.pointer<_cl_command_queue>(0);
  std::optional<Search> search;
  bool searches_everywhere = false;
  switch (interest) {
    case Interest::new_queue:
      create_queue(call);
      break;
    case Interest::queue_setting:
      set_queue_property(call);
      break;
    case Interest::queue_query:
      answer_queue_query(call);
      break;
    case Interest::queue_retain:
      call.proceed();
      if (call.status() == CL_SUCCESS) count_reference(queue, 1);
      break;
    case Interest::queue_release:
      // First, since a held event may keep the queue and its context alive.
      if (count_reference(queue, -1) == 0) collect(stream, queue, Search::all_and_let_go);
      call.proceed();
      if (call.status() != CL_SUCCESS) count_reference(queue, 1);
      break;
    case Interest::event_query:
      answer_event_query(call);
      searches_everywhere = true;
      break;
    case Interest::profiling_query:
      answer_profiling_query(call);
      break;
    case Interest::wait:
      call.proceed();
      searches_everywhere = true;
      break;
    case Interest::finish:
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
  const auto list = call.function.position_of(Part::properties);
  Word& properties = call.arguments[list ? *list : *call.function.position_of(Part::flags)];
  if (!list) {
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
  const api::Parameter& last = call.function.parameters.back();
  auto* const old = call.pointer<cl_bitfield>(call.function.parameters.size() - 1);
  if (last.out && last.type == Type::flags && old) *old &= ~cl_bitfield{CL_QUEUE_PROFILING_ENABLE};
  const std::lock_guard lock(mutex_);
  if ((call.argument(Part::flags) & CL_QUEUE_PROFILING_ENABLE) != 0) queues_[queue].hides_profiling = false;
}

void CommandTimer::answer_queue_query(api::Call& call) {
  auto* const queue = call.pointer<_cl_command_queue>(0);
  if (!hides_profiling(queue)) return call.proceed();
  if (call.argument(Part::question) != CL_QUEUE_PROPERTIES_ARRAY) {
    call.proceed();
    auto* const flags = call.pointer<cl_bitfield>(Part::answer);
    if (call.argument(Part::question) == CL_QUEUE_PROPERTIES && call.status() == CL_SUCCESS && flags)
      *flags &= ~cl_bitfield{CL_QUEUE_PROFILING_ENABLE};
    return;
  }
  if (!is_valid_query(call)) return;
  const std::lock_guard lock(mutex_);
  const auto& asked = queues_[queue].asked_properties;
  const size_t size = asked.size() * sizeof asked[0];
  if (auto* answer = call.pointer<cl_queue_properties>(Part::answer)) {
    if (call.arguments[answer_of(call.function).room] < size) return call.fail(CL_INVALID_VALUE);
    std::ranges::copy(asked, answer);
  }
  if (auto* size_ret = call.pointer<size_t>(answer_of(call.function).size_ret)) *size_ret = size;
}

void CommandTimer::answer_event_query(api::Call& call) {
  call.proceed();
  auto* const count = call.pointer<cl_uint>(Part::answer);
  if (call.argument(Part::question) != CL_EVENT_REFERENCE_COUNT || call.status() != CL_SUCCESS || !count)
    return;
  const std::lock_guard lock(mutex_);
  for (const auto& [queue, commands] : commands_) {
    *count -= std::ranges::count(commands, call.pointer<_cl_event>(0), &Command::event);
  }
}

// The call goes first, so that a wrapper beneath can stop a released event before the driver is asked about
// it.
void CommandTimer::answer_profiling_query(api::Call& call) {
  auto* const time = call.arguments[answer_of(call.function).room] >= sizeof(cl_ulong)
                         ? call.pointer<cl_ulong>(Part::answer)
                         : nullptr;
  const cl_ulong untouched = time ? *time : 0;
  call.proceed();
  if (call.status() != CL_SUCCESS) return;
  if (!hides_profiling(queue_of(call.pointer<_cl_event>(0)))) return;
  if (time) *time = untouched;
  call.fail(CL_PROFILING_INFO_NOT_AVAILABLE);
}

void CommandTimer::enqueue(api::Call& call, RecordedCall& recorded, Stream& stream) {
  // A command buffer need not be told its queue.
  const bool names_queue = !call.function.does(Effect::runs_recorded);
  const auto queues = call.words_in(*call.function.position_of(Part::queue));
  auto* queue = reinterpret_cast<cl_command_queue>(names_queue && !queues.empty() ? queues[0] : 0);
  std::unique_lock lock(mutex_);
  const auto held = commands_.find(queue);
  const bool has_room = !names_queue || (queues_.contains(queue) &&
                                         (held == commands_.end() || held->second.size() < max_unfinished));
  lock.unlock();
  cl_event event = nullptr;
  if (has_room) {
    event = api::Wrapper::proceed_for_event(call);
  } else {
    call.proceed();
  }
  recorded.leave(event != nullptr);
  if (event) {
    if (!names_queue) queue = queue_of(event);
    lock.lock();
    commands_[queue].push_back({event, recorded.id(), stream.file()});
    lock.unlock();
  }
  if (!recorded.is_nested()) collect(stream, queue, Search::until_unfinished);
}

cl_command_queue CommandTimer::queue_of(cl_event event) const {
  cl_command_queue queue = nullptr;
  own_.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, nullptr);
  return queue;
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
