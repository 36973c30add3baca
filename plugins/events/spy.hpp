// Records the calls of a driver's callback.
#pragma once

#include <chrono>
#include <functional>

#include <ocltst/sdk/test.hpp>

namespace events {

// Once it is gone, calls are ignored. So its action may use whatever outlives it, even in a test that fails
// while the callback is still due.
class Spy {
 public:
  struct Call {
    void* object = nullptr;
    cl_int status = 0;
    size_t order = 0;  // Rises with each call of any spy.
  };

  // The action runs inside the callback.
  explicit Spy(ocltst::Test& test, std::function<void()> action = {});
  Spy(const Spy&) = delete;
  Spy& operator=(const Spy&) = delete;
  ~Spy();

  // Callbacks, which take user_data().
  static void CL_CALLBACK on_event(cl_event event, cl_int status, void* user_data) {
    record(user_data, event, status);
  }
  template <class Handle>
  static void CL_CALLBACK on(Handle object, void* user_data) {
    record(user_data, object, 0);
  }
  void* user_data() const { return state_; }

  void watch(cl_event event, cl_int status = CL_COMPLETE);
  size_t count() const;
  // Waits for the callback to return, and fails unless it was called exactly once.
  Call expect_one_call(std::chrono::seconds patience = std::chrono::seconds(3),
                       ocltst::Where where = ocltst::Where::current());

 private:
  struct State;
  static void record(void* user_data, void* object, cl_int status);

  ocltst::Test& test_;
  State* state_;
};

}  // namespace events
