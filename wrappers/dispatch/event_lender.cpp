#include "event_lender.hpp"

#include <utility>

#include <ocltst/api/call.hpp>
#include <ocltst/api/versions.hpp>

namespace ocltst::dispatch {
namespace {

api::DispatchTable beneath_lender;
api::DispatchTable lender_table;

// With no destructor, since programs call CL while they exit.
struct Loans {
  std::array<cl_event*, 16> wanted;
  size_t count;
};
thread_local Loans open_loans;

bool can_lend_event(const api::Function& function) {
  return function.does(api::Effect::enqueues) && function.position_of(api::Part::event) &&
         !function.does(api::Effect::needs_event);
}

void lend_event(api::Call& call) {
  if (open_loans.count == 0) return call.proceed();
  // A callback inside the call may enqueue commands of its own.
  const Loans loans = std::exchange(open_loans, {});
  api::Word& place = call.arguments[*call.function.position_of(api::Part::event)];
  cl_event added = nullptr;
  if (place == 0) place = reinterpret_cast<api::Word>(&added);
  call.proceed();
  open_loans = loans;
  cl_event event = call.status() == CL_SUCCESS ? *reinterpret_cast<cl_event*>(place) : nullptr;
  for (size_t index = 0; event && index < loans.count; ++index) {
    if (!std::exchange(added, nullptr) && beneath_lender.clRetainEvent(event) != CL_SUCCESS) continue;
    // A layer may carry out one command as several.
    if (cl_event earlier = std::exchange(*loans.wanted[index], event)) beneath_lender.clReleaseEvent(earlier);
  }
  if (added) beneath_lender.clReleaseEvent(added);
}

void* lending_address(cl_platform_id platform, const char* name, void* address) {
  const api::Function* function = address && name ? api::find_function(name) : nullptr;
  if (!function || !can_lend_event(*function)) return address;
  void* thunk = api::make_thunk(api::version_for(*function, platform, beneath_lender), address, lend_event);
  return thunk ? thunk : address;
}

}  // namespace

const api::DispatchTable& lend_events_above(const api::DispatchTable& next) {
  lender_table = beneath_lender = next;
  for (const api::Function& function : api::functions()) {
    if (!function.slot || !can_lend_event(function)) continue;
    api::Slot& entry = api::slots(lender_table)[*function.slot];
    if (void* thunk = entry ? api::make_thunk(function, entry, lend_event) : nullptr) entry = thunk;
  }
  lender_table.clGetExtensionFunctionAddress = [](const char* name) {
    return lending_address(nullptr, name, beneath_lender.clGetExtensionFunctionAddress(name));
  };
  lender_table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    return lending_address(platform, name,
                           beneath_lender.clGetExtensionFunctionAddressForPlatform(platform, name));
  };
  return lender_table;
}

void want_event(cl_event* loan, int is_wanted) {
  auto& [wanted, count] = open_loans;
  if (is_wanted != 0) {
    if (count < wanted.size()) wanted[count++] = loan;
  } else if (count > 0 && wanted[count - 1] == loan) {
    --count;
  }
}

}  // namespace ocltst::dispatch
