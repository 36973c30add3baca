#include "corruptor.hpp"

#include <algorithm>

#include <ocltst/api/wrapper.hpp>

#include "callbacks.hpp"
#include "rows.hpp"

namespace ocltst::fault {

void Corruptor::corrupt(api::Call& call, uint64_t random, const Report& report) {
  if (calls_back_with_status(call.function) && has_callback(call)) {
    proceed_with_filter(call, [this, report](cl_event event, cl_int status) {
      settle(status == CL_COMPLETE ? event : nullptr);
      report("gave the callback a wrong status");
      return status < CL_COMPLETE ? CL_COMPLETE : status + 1;
    });
  } else if (allocates_by_size(call.function)) {
    if (misalign(call)) report("misaligned the pointer");
  } else if (how_ == Damage::size) {
    pass(call);
    if (call.status() == CL_SUCCESS && understate_lengths(call)) report("understated the size by 1");
  } else {
    corrupt_data(call, random, report);
  }
  settle();
}

void Corruptor::pass(api::Call& call) {
  if (call.function.does(Effect::unmaps)) {
    abandon_if(
        [&](const Awaited& data) { return data.regions[0].start == call.pointer<std::byte>(Part::pointer); });
  }
  if (calls_back_with_status(call.function) && has_callback(call)) {
    proceed_with_filter(call, [this](cl_event event, cl_int status) {
      settle(status == CL_COMPLETE ? event : nullptr);
      return status;
    });
  } else if (common::Allocations::are_changed_by(call.function)) {
    allocate_or_free(call);
  } else if (call.function.does(Effect::runs_recorded)) {
    run_recorded(call);
  } else {
    call.proceed();
  }
  if (call.function.result.type == api::Type::handle) {
    // A new command buffer may have the handle of one that was released.
    const std::lock_guard lock(mutex_);
    recorded_.erase(call.result);
  }
  settle();
}

void Corruptor::corrupt_data(api::Call& call, uint64_t random, const Report& report) {
  // We need the lengths even where the program does not ask for them.
  std::array<api::Word, api::max_parameters> spare{};
  api::Call full = call;
  const api::Function& function = call.function;
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    const auto needed = function.parameters[position].length_needed;
    if (needed && call.arguments[position] != 0 && call.arguments[*needed] == 0)
      full.arguments[*needed] = reinterpret_cast<api::Word>(&spare[*needed]);
  }
  Awaited data{nullptr, {}, random, report};
  if (call.blocks()) {
    full.proceed();
  } else {
    data.event = api::Wrapper::proceed_for_event(full);
  }
  call.result = full.result;
  if (full.status() != CL_SUCCESS) return;

  data.regions = returned_data(full);
  if (!function.does(Effect::maps))
    std::erase_if(data.regions, std::bind_front(&Corruptor::is_out_of_reach, this));
  if (function.does(Effect::records)) {
    const std::lock_guard lock(mutex_);
    recorded_.emplace(call.argument(Part::command_buffer), std::move(data));
  } else if (data.event) {
    await(std::move(data));
  } else {
    apply(data);
  }
}

// Takes over a reference to the event.
void Corruptor::await(Awaited data) {
  if (data.regions.empty()) {
    api::Wrapper::own().clReleaseEvent(data.event);
    return;
  }
  const std::lock_guard lock(mutex_);
  awaited_.push_back(std::move(data));
}

void Corruptor::run_recorded(api::Call& call) {
  std::vector<Awaited> outputs;
  {
    const std::lock_guard lock(mutex_);
    const auto [first, end] = recorded_.equal_range(call.argument(Part::command_buffer));
    for (auto entry = first; entry != end; ++entry) outputs.push_back(entry->second);
  }
  if (outputs.empty()) return call.proceed();
  cl_event event = api::Wrapper::proceed_for_event(call);
  if (!event) return;
  for (Awaited& data : outputs) {
    data.event = event;
    api::Wrapper::own().clRetainEvent(event);
    await(std::move(data));
  }
  api::Wrapper::own().clReleaseEvent(event);
}

void Corruptor::apply(const Awaited& data) const {
  for (const Region& region : data.regions) {
    if (const std::string what = damage(region, how_, data.random); !what.empty()) data.report(what);
  }
}

void Corruptor::settle(cl_event completed) {
  abandon_if([&](const Awaited& data) {
    cl_int status = CL_COMPLETE;
    if (data.event != completed &&
        api::Wrapper::own().clGetEventInfo(data.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                                           &status, nullptr) != CL_SUCCESS) {
      return true;
    }
    if (status == CL_COMPLETE) apply(data);
    return status <= CL_COMPLETE;
  });
}

void Corruptor::abandon() {
  abandon_if([](const Awaited&) { return true; });
  const std::lock_guard lock(mutex_);
  recorded_.clear();
}

void Corruptor::abandon_if(const std::function<bool(const Awaited&)>& is_gone) {
  std::vector<cl_event> events;
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(awaited_,
                  [&](const Awaited& data) { return is_gone(data) && events.emplace_back(data.event); });
  }
  // Outside the lock, since a release may run a destructor callback that calls CL.
  for (cl_event event : events) api::Wrapper::own().clReleaseEvent(event);
}

bool Corruptor::misalign(api::Call& call) {
  api::Word& size = call.arguments[*call.function.position_of(Part::size)];
  const bool has_size = size != 0;
  size += has_size ? 1 : 0;
  allocations_.follow(call, api::Wrapper::own());
  if (call.result == 0 || !has_size) return false;
  const std::lock_guard lock(mutex_);
  misaligned_.insert(++call.result);
  return true;
}

// The driver gets back the addresses that it gave, and data that is due in them is left alone.
void Corruptor::allocate_or_free(api::Call& call) {
  std::array<std::vector<api::Word>, api::max_parameters> freed;
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    if (!common::frees(call, position)) continue;
    for (const api::Word address : call.words_in(position)) {
      if (const auto allocation = allocations_.find(address)) {
        abandon_if([&](const Awaited& data) {
          return reinterpret_cast<api::Word>(data.regions[0].start) - allocation->start < allocation->size;
        });
      }
      const std::lock_guard lock(mutex_);
      freed[position].push_back(address - misaligned_.erase(address));
    }
    if (freed[position].empty()) continue;
    const bool is_array = call.function.parameters[position].is_indirect();
    call.arguments[position] =
        is_array ? reinterpret_cast<api::Word>(freed[position].data()) : freed[position][0];
  }
  allocations_.follow(call, api::Wrapper::own());
}

// The host may touch such memory only while it is mapped, if ever.
bool Corruptor::is_out_of_reach(const Region& region) const {
  const auto allocation = allocations_.find(reinterpret_cast<api::Word>(region.start));
  return allocation && !allocation->is_host_visible;
}

}  // namespace ocltst::fault
