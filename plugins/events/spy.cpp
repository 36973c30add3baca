#include "spy.hpp"

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <vector>

#include <ocltst/sdk/wanted.hpp>

namespace events {

struct Spy::State {
  std::mutex mutex;
  std::condition_variable called;
  std::function<void()> action;
  std::vector<Call> calls;
};

Spy::Spy(ocltst::Test& test, std::function<void()> action) : test_(test) {
  // Never freed, since a driver may call back at any later time.
  static auto& states = *new std::list<State>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  state_ = &states.emplace_back();
  if (action) state_->action = [&test, body = std::move(action)] { test.guard(body); };
}

Spy::~Spy() {
  const std::lock_guard lock(state_->mutex);
  state_->action = nullptr;
}

void Spy::record(void* user_data, void* object, cl_int status) {
  static std::atomic<size_t> order;
  State& state = *static_cast<State*>(user_data);
  const std::lock_guard lock(state.mutex);
  state.calls.push_back({object, status, ++order});
  if (state.action && state.calls.size() == 1) state.action();
  state.called.notify_all();
}

void Spy::watch(cl_event event, cl_int status) {
  test_.OCLTST_CHECK(clSetEventCallback(event, status, on_event, user_data()));
}

size_t Spy::count() const {
  const std::lock_guard lock(state_->mutex);
  return state_->calls.size();
}

Spy::Call Spy::expect_one_call(std::chrono::seconds patience, ocltst::Where where) {
  std::unique_lock lock(state_->mutex);
  if (!state_->called.wait_for(lock, patience, [&] { return !state_->calls.empty(); })) {
    ocltst::tell_wanted_callback(test_);
    test_.fail(fmt::format("the callback was not called within {} s", patience.count()), where);
  }
  // A second call would follow closely.
  state_->called.wait_for(lock, std::chrono::milliseconds(1), [&] { return state_->calls.size() > 1; });
  test_.expect_equal(state_->calls.size(), 1, "the number of calls of the callback", where);
  return state_->calls.front();
}

}  // namespace events
