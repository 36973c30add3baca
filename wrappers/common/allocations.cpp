#include "allocations.hpp"

#include <ocltst/api/names.hpp>

#include "queries.hpp"

namespace ocltst::common {
namespace {

using api::Part;

bool is_freed(const api::Parameter& parameter) {
  return parameter.type == api::Type::svm && parameter.lifetime == api::Lifetime::released;
}

// Of cl_khr_unified_svm. A kind that a device lacks has no capabilities there.
bool is_host_visible_kind(cl_context context, size_t kind, const cl_icd_dispatch& driver) {
  const auto question = api::constant_value("device_info", "DEVICE_SVM_TYPE_CAPABILITIES_KHR").value();
  const auto host_write =
      api::constant_value("svm_capabilities_khr", "SVM_CAPABILITY_HOST_WRITE_KHR").value();
  const auto host_read = api::constant_value("svm_capabilities_khr", "SVM_CAPABILITY_HOST_READ_KHR").value();
  return std::ranges::any_of(devices_of(context, driver), [&](cl_device_id device) {
    size_t size = 0;
    if (driver.clGetDeviceInfo(device, question, 0, nullptr, &size) != CL_SUCCESS) return false;
    std::vector<cl_bitfield> kinds(size / sizeof(cl_bitfield));
    driver.clGetDeviceInfo(device, question, kinds.size() * sizeof kinds[0], kinds.data(), nullptr);
    return kind < kinds.size() && (kinds[kind] & (host_read | host_write)) != 0;
  });
}

}  // namespace

bool allocates(const api::Function& function) {
  return function.result.type == api::Type::svm && function.result.lifetime == api::Lifetime::created;
}

Allocation allocation_made_by(const api::Call& call, const cl_icd_dispatch& driver) {
  const bool has_kind =
      call.function.position_of(Part::svm_type) && call.function.parameters[0].type == api::Type::context;
  return {call.result, call.argument(Part::size),
          call.function.does(api::Effect::host_visible) ||
              (call.argument(Part::flags) & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0 ||
              (has_kind &&
               is_host_visible_kind(call.pointer<_cl_context>(0), call.argument(Part::svm_type), driver))};
}

bool frees(const api::Call& call, size_t position) {
  return is_freed(call.function.parameters[position]) && call.argument(Part::callback) == 0;
}

bool Allocations::are_changed_by(const api::Function& function) {
  return allocates(function) || std::ranges::any_of(function.parameters, is_freed);
}

void Allocations::follow(api::Call& call, const cl_icd_dispatch& driver) {
  // First, since the driver may give the address to another thread at once.
  std::vector<Allocation> alive;
  std::unique_lock lock(mutex_);
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    if (!frees(call, position)) continue;
    for (const api::Word address : call.words_in(position)) {
      if (const auto* range = ranges_.find(address); range && range->start == address) {
        alive.push_back(range->value);
        ranges_.erase(address);
      }
    }
  }
  lock.unlock();
  call.proceed();
  if (call.status() == CL_SUCCESS) alive.clear();
  if (allocates(call.function) && call.result != 0) alive.push_back(allocation_made_by(call, driver));
  lock.lock();
  for (const Allocation& allocation : alive) ranges_.assign(allocation.start, allocation.size, allocation);
}

std::optional<Allocation> Allocations::find(api::Word address) const {
  const std::lock_guard lock(mutex_);
  const auto* range = ranges_.find(address);
  return range ? std::optional(range->value) : std::nullopt;
}

std::vector<Allocation> Allocations::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<Allocation> alive;
  for (const auto& range : ranges_.all()) alive.push_back(range.value);
  return alive;
}

}  // namespace ocltst::common
