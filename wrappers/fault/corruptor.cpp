#include "corruptor.hpp"

#include <algorithm>

#include <ocltst/api/wrapper.hpp>

#include "callbacks.hpp"
#include "rows.hpp"

namespace ocltst::fault {

void Corruptor::corrupt(api::Call& call, uint64_t random, const Report& report) {
  if (takes_event_callback(call.function) && has_callback(call)) {
    proceed_with_filter(call, [this, report](cl_event event, cl_int status) {
      settle(status == CL_COMPLETE ? event : nullptr);
      report("gave the callback a wrong status");
      return status < CL_COMPLETE ? CL_COMPLETE : status + 1;
    });
  } else if (is(call, api::FunctionId::clSVMAlloc)) {
    if (allocate_svm(call, true)) report("misaligned the pointer");
  } else if (how_ == Damage::size) {
    pass(call);
    if (call.status() == CL_SUCCESS && understate_lengths(call)) report("understated the size by 1");
  } else {
    corrupt_data(call, random, report);
  }
  settle();
}

void Corruptor::pass(api::Call& call) {
  if (const api::Word unmapped = argument(call, "mapped_ptr") | argument(call, "svm_ptr");
      is(call, api::FunctionId::clEnqueueUnmapMemObject) || is(call, api::FunctionId::clEnqueueSVMUnmap)) {
    abandon_if(
        [&](const Awaited& data) { return data.regions[0].start == reinterpret_cast<void*>(unmapped); });
  }
  std::vector<api::Word> freed;
  if (is(call, api::FunctionId::clSVMFree)) {
    call.arguments[1] = forget_svm(call.arguments[1]);
  } else if (is(call, api::FunctionId::clEnqueueSVMFree) && call.arguments[2] != 0 && !has_callback(call)) {
    for (size_t i = 0; i < call.arguments[1]; ++i) freed.push_back(forget_svm(call.pointer<api::Word>(2)[i]));
    if (!freed.empty()) call.arguments[2] = reinterpret_cast<api::Word>(freed.data());
  }

  if (takes_event_callback(call.function) && has_callback(call)) {
    proceed_with_filter(call, [this](cl_event event, cl_int status) {
      settle(status == CL_COMPLETE ? event : nullptr);
      return status;
    });
  } else if (is(call, api::FunctionId::clSVMAlloc)) {
    allocate_svm(call, false);
  } else {
    call.proceed();
  }
  settle();
}

void Corruptor::corrupt_data(api::Call& call, uint64_t random, const Report& report) {
  // We need the lengths and the event even where the program does not ask for them.
  std::array<api::Word, api::max_parameters> spare{};
  api::Call full = call;
  const auto provide = [&](size_t position) {
    if (full.arguments[position] == 0)
      full.arguments[position] = reinterpret_cast<api::Word>(&spare[position]);
  };
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    const auto needed = call.function.parameters[position].length_needed;
    if (needed && call.arguments[position] != 0) provide(*needed);
  }
  const auto blocking = first_of(call.function, api::Type::blocking);
  const auto event =
      blocking && call.arguments[*blocking] != CL_FALSE ? std::nullopt : event_position(call.function);
  if (event) provide(*event);
  full.proceed();
  call.result = full.result;
  if (full.status() != CL_SUCCESS) return;

  Awaited data{event ? *full.pointer<cl_event>(*event) : nullptr, returned_data(full), random, report};
  // The host may touch such memory only while it is mapped.
  if (!is(call, api::FunctionId::clEnqueueSVMMap))
    std::erase_if(data.regions, std::bind_front(&Corruptor::is_svm, this));
  if (!event) return apply(data);
  cl_event done = data.event;
  if (!data.regions.empty()) {
    api::Wrapper::own().clRetainEvent(done);
    const std::lock_guard lock(mutex_);
    awaited_.push_back(std::move(data));
  }
  if (call.arguments[*event] == 0) api::Wrapper::next().clReleaseEvent(done);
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

bool Corruptor::allocate_svm(api::Call& call, bool shift) {
  api::Word& size = call.arguments[*call.function.position_of("size")];
  shift = shift && size != 0;
  const SvmBlock block{size, shift};
  size += shift ? 1 : 0;
  call.proceed();
  if (call.result == 0) return false;
  call.result += shift ? 1 : 0;
  const std::lock_guard lock(mutex_);
  svm_[call.result] = block;
  return shift;
}

// Gives the address that the driver knows.
api::Word Corruptor::forget_svm(api::Word pointer) {
  const std::lock_guard lock(mutex_);
  const auto block = svm_.extract(pointer);
  return block && block.mapped().is_shifted ? pointer - 1 : pointer;
}

bool Corruptor::is_svm(const Region& region) {
  const auto address = reinterpret_cast<api::Word>(region.start);
  const std::lock_guard lock(mutex_);
  const auto after = svm_.upper_bound(address);
  return after != svm_.begin() && address - std::prev(after)->first < std::prev(after)->second.size;
}

}  // namespace ocltst::fault
