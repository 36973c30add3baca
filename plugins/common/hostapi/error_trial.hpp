// Explains the test of an error condition, which makes a valid call of a function and then an invalid one.
// The arguments that differ between the two are the invalid ones.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <ocltst/sdk/checks.hpp>

#include "argument_text.hpp"

namespace ocltst::hostapi {

// The rule of a test that has a sub-test for each error condition of the function.
std::string rule_of_errors(std::string_view function);

class ErrorTrial {
 public:
  // Drivers check a condition that many functions have in one place, so its failures have one cause.
  enum Scope { kOfThisFunction, kOfManyFunctions };

  explicit ErrorTrial(Instance& test) : test_(test) {}

  // How a message calls the object: "a buffer of another context".
  template <class Handle>
  Handle named(Handle handle, std::string description) {
    names_[reinterpret_cast<uintptr_t>(handle)] = std::move(description);
    return handle;
  }

  // What follows is valid use, up to and including a call of the function.
  void begin(std::string_view function);
  // The next call of the function must give one of these codes, because of `condition`: "size is 0".
  void expect_refusal(std::string_view condition, std::span<const int32_t> codes,
                      Scope scope = kOfThisFunction);
  // "clCreateBuffer with size = 0", once the invalid call has begun. Until then, the function.
  const std::string& call_text() const { return call_text_; }

  void note_call(std::string_view function, std::initializer_list<uint64_t> words);

 private:
  Instance& test_;
  HandleNames names_;
  std::string function_;
  std::vector<ArgumentText> valid_;
  bool is_next_invalid_ = false;
  std::string call_text_;
};

// A second base of such a test.
struct HasErrorTrial {
  explicit HasErrorTrial(Instance& test) : trial(test) {}

  ErrorTrial trial;
};

template <class T>
uint64_t word_of(T argument) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<uintptr_t>(argument);
  } else {
    return static_cast<std::make_unsigned_t<T>>(argument);
  }
}

// Calls the function, and first shows the arguments to the test's trial, if it has one.
template <class Result, class... Parameters>
struct Watched {
  Result operator()(Parameters... arguments) const {
    if (auto* owner = dynamic_cast<HasErrorTrial*>(&test))
      owner->trial.note_call(name, {word_of(arguments)...});
    return function(arguments...);
  }

  Instance& test;
  const char* name;
  Result (*function)(Parameters...);
};

template <class Result, class... Parameters>
Watched<Result, Parameters...> watched(Instance& test, const char* name, Result (*function)(Parameters...)) {
  return {test, name, function};
}

}  // namespace ocltst::hostapi

// OCLTST_WATCHED(*this, clFlush)(queue)
#define OCLTST_WATCHED(test, function) ::ocltst::hostapi::watched(test, #function, function)
