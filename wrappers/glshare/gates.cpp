#include "gates.hpp"

#include <chrono>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::glshare {
namespace {

constexpr std::chrono::seconds time_for_other_threads{2};

// Such a thread would lose that time in every frame.
thread_local bool opens_its_own_gates = false;

}  // namespace

void Gates::add(cl_event gate) {
  const std::lock_guard lock(mutex_);
  behind_[gate] = {gate};
}

Gates::Set Gates::before(cl_command_queue queue, std::span<const cl_event> wait_list) const {
  Set gates;
  const auto take = [&](const void* handle) {
    if (const auto found = behind_.find(handle); found != behind_.end())
      gates.insert(found->second.begin(), found->second.end());
  };
  take(queue);
  for (cl_event event : wait_list) take(event);
  return gates;
}

void Gates::follow(const api::Call& call) {
  if (!call.function.does(api::Effect::enqueues) || call.status() != CL_SUCCESS) return;
  const std::lock_guard lock(mutex_);
  if (behind_.empty()) return;
  const auto queues = call.words_in(*call.function.position_of(api::Part::queue));
  auto* const queue = reinterpret_cast<cl_command_queue>(queues.empty() ? 0 : queues[0]);
  std::span<const cl_event> wait_list;
  if (const auto* first = call.pointer<const cl_event>(api::Part::wait_list))
    wait_list = {first, call.length_of(*call.function.position_of(api::Part::wait_list))};
  const auto* given = call.pointer<cl_event>(api::Part::event);
  cl_event event = given ? *given : nullptr;
  const Set gates = before(queue, wait_list);
  behind_.erase(event);  // The driver may have reused the handle.
  if (gates.empty()) return;
  if (queue != nullptr) behind_[queue] = gates;
  if (event != nullptr) behind_[event] = gates;
}

void Gates::await(cl_command_queue queue, std::span<const cl_event> wait_list, cl_event released) {
  const cl_icd_dispatch& driver = api::Wrapper::next();
  driver.clRetainEvent(released);
  std::unique_lock lock(mutex_);
  const auto release = releases_.insert(releases_.end(), {released, before(queue, wait_list)});
  const auto patience = opens_its_own_gates ? std::chrono::seconds(0) : time_for_other_threads;
  release->is_put_off = !opened_.wait_for(lock, patience, [&] { return release->gates.empty(); });
  if (release->is_put_off) return;
  const bool has_failed = release->has_failed;
  releases_.erase(release);
  lock.unlock();
  if (!has_failed) driver.clWaitForEvents(1, &released);
  driver.clReleaseEvent(released);
}

cl_int Gates::open(cl_event gate, cl_int status) {
  std::vector<HeldRelease> due;
  if (status <= CL_COMPLETE) {
    const std::lock_guard lock(mutex_);
    for (auto& [handle, gates] : behind_) gates.erase(gate);
    std::erase_if(behind_, [](const auto& entry) { return entry.second.empty(); });
    for (HeldRelease& release : releases_) {
      if (release.gates.erase(gate) > 0 && status < 0) release.has_failed = true;
      if (release.is_put_off && release.gates.empty()) due.push_back(release);
    }
    releases_.remove_if(
        [](const HeldRelease& release) { return release.is_put_off && release.gates.empty(); });
    opened_.notify_all();
  }
  const cl_icd_dispatch& driver = api::Wrapper::next();
  const cl_int error = driver.clSetUserEventStatus(gate, status);
  for (const HeldRelease& release : due) {
    const bool is_own = release.thread == std::this_thread::get_id();
    opens_its_own_gates |= is_own;
    if (is_own && error == CL_SUCCESS && !release.has_failed) driver.clWaitForEvents(1, &release.event);
    driver.clReleaseEvent(release.event);
  }
  return error;
}

}  // namespace ocltst::glshare
