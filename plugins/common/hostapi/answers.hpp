// Checks the answer of a clGet...Info function. A wrong one is a minor failure.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <ocltst/sdk/requirements.hpp>

namespace ocltst::hostapi {

// The function with all but its last three arguments.
using Query = std::function<cl_int(size_t capacity, void* value, size_t* size)>;

// Asks for the size, and then for the answer with room to spare, which must stay untouched.
Bytes answer_to(Checks& test, std::string_view name, const Query& query, Where where = Where::current());

// Each element is a number or a handle of 4 or 8 bytes.
void expect_elements(Checks& test, std::string_view name, const Query& query, size_t element_size,
                     const void* expected, size_t count, Where where);

template <class T>
void expect_answer(Checks& test, std::string_view name, const Query& query, const std::vector<T>& expected,
                   Where where = Where::current()) {
  static_assert(sizeof(T) == 4 || sizeof(T) == 8);
  expect_elements(test, name, query, sizeof(T), expected.data(), expected.size(), where);
}

// For an answer that is one number.
template <class T>
T device_answer(Requirements& test, cl_device_info name, Where where = Where::current()) {
  T answer = poisoned<T>(1)[0];
  test.check(clGetDeviceInfo(test.host().device, name, sizeof(answer), &answer, nullptr), "clGetDeviceInfo",
             where);
  return answer;
}

}  // namespace ocltst::hostapi
