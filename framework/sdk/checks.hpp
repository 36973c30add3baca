// Checks. One that fails reports at once and ends the sub-test. Where it cannot throw (in a driver's
// callback, on a thread outside guard(), or during unwinding) it reports and returns false.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

#include <ocltst/sdk/detail/instance.hpp>

#include "element.hpp"

// Fails the sub-test unless a raw call succeeds: OCLTST_CHECK(clFlush(queue)).
#define OCLTST_CHECK(...) check((__VA_ARGS__), #__VA_ARGS__)

// The same for a function whose last parameter takes the error, which is left out. Gives its result:
// OCLTST_CREATE(clCreateUserEvent, context).
#define OCLTST_CREATE(function, ...) \
  check_created([&](int32_t* ocltst_error) { return function(__VA_ARGS__, ocltst_error); }, #function)

namespace ocltst {

// A value is near enough if it is within any of these. Two NaNs are near, and so are 0 and -0.
struct Tolerance {
  double ulps = 0;
  double absolute = 0;
  double relative = 0;
};

// "CL_INVALID_VALUE"
std::string error_name(int32_t code);

// The code with which a call through opencl.hpp fails inside `calls`, or CL_SUCCESS.
int32_t error_of(const std::function<void()>& calls);

namespace detail {

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;

// Any integer, so that different types compare by value.
struct Integer {
  template <Whole T>
  Integer(const T& value) : bits(static_cast<uint64_t>(value)), size(sizeof(T)), address(&value) {
    if constexpr (std::is_enum_v<T>) {
      negative = Integer(static_cast<std::underlying_type_t<T>>(value)).negative;
    } else if constexpr (std::is_signed_v<T>) {
      negative = value < 0;
    }
  }

  uint64_t bits;
  size_t size;
  const volatile void* address;  // Tells a capture which read brought the value.
  bool negative = false;
};

struct Comparison {
  enum Shape { kOneToOne, kManyToMany, kManyToOne };

  ElementType type;
  Shape shape;
  const void* actual;
  size_t actual_count;
  const void* expected;
  size_t expected_count;
  const Tolerance* tolerance = nullptr;
};

}  // namespace detail

// `what` names the thing that is checked, and leads the message.
class Checks : public Instance {
 public:
  bool expect(bool holds, std::string_view what = {}, Where where = Where::current());

  bool expect_equal(detail::Integer actual, detail::Integer expected, std::string_view what = {},
                    Where where = Where::current());
  bool expect_equal(std::string_view actual, std::string_view expected, std::string_view what = {},
                    Where where = Where::current());
  template <class T>
    requires(!std::is_convertible_v<T*, std::string_view>)
  bool expect_equal(T* actual, std::type_identity_t<const T*> expected, std::string_view what = {},
                    Where where = Where::current()) {
    return compare_addresses(actual, expected, what, where);
  }
  // Floating-point values are equal only if their bits are.
  template <Element T>
    requires(!detail::Whole<T>)
  bool expect_equal(const T& actual, const std::type_identity_t<T>& expected, std::string_view what = {},
                    Where where = Where::current()) {
    return compare({element_type<T>, detail::Comparison::kOneToOne, &actual, 1, &expected, 1}, what, where);
  }
  template <Sequence R>
  bool expect_equal(const R& actual, View<ValueOf<R>> expected, std::string_view what = {},
                    Where where = Where::current()) {
    return compare({element_type<ValueOf<R>>, detail::Comparison::kManyToMany, actual.data(), actual.size(),
                    expected.data, expected.count},
                   what, where);
  }

  // Unlike expect(), these three let a reproducer demand the same.
  bool expect_between(detail::Integer actual, detail::Integer least, detail::Integer most,
                      std::string_view what = {}, Where where = Where::current());
  bool expect_at_least(detail::Integer actual, detail::Integer least, std::string_view what = {},
                       Where where = Where::current());
  bool expect_not_null(const void* actual, std::string_view what = {}, Where where = Where::current());

  template <Sequence R>
  bool expect_all(const R& actual, const ValueOf<R>& expected, std::string_view what = {},
                  Where where = Where::current()) {
    return compare({element_type<ValueOf<R>>, detail::Comparison::kManyToOne, actual.data(), actual.size(),
                    &expected, 1},
                   what, where);
  }

  template <Element T>
    requires std::is_floating_point_v<LaneOf<T>>
  bool expect_near(const T& actual, const std::type_identity_t<T>& expected, Tolerance tolerance,
                   std::string_view what = {}, Where where = Where::current()) {
    return compare({element_type<T>, detail::Comparison::kOneToOne, &actual, 1, &expected, 1, &tolerance},
                   what, where);
  }
  template <Sequence R>
    requires std::is_floating_point_v<LaneOf<ValueOf<R>>>
  bool expect_near(const R& actual, View<ValueOf<R>> expected, Tolerance tolerance,
                   std::string_view what = {}, Where where = Where::current()) {
    return compare({element_type<ValueOf<R>>, detail::Comparison::kManyToMany, actual.data(), actual.size(),
                    expected.data, expected.count, &tolerance},
                   what, where);
  }

  bool expect_error(int32_t actual, View<int32_t> any_of, std::string_view what = {},
                    Where where = Where::current());
  bool expect_error(int32_t actual, int32_t expected, std::string_view what = {},
                    Where where = Where::current()) {
    return expect_error(actual, {&expected, 1}, what, where);
  }

  // Two OpenCL constants, which a failure shows by name. `type` is theirs less "cl_", such as "command_type".
  bool expect_constant(std::string_view type, int64_t actual, int64_t expected, std::string_view what = {},
                       Where where = Where::current());

  // Fails unless `code` is CL_SUCCESS. Success does not count as a check.
  bool check(int32_t code, std::string_view function = {}, Where where = Where::current());
  template <class Create>
  auto check_created(Create create, std::string_view function, Where where = Where::current()) {
    int32_t code = kCodeNeverWritten;
    auto created = create(&code);
    check(code, function, where);
    return created;
  }

 private:
  static constexpr int32_t kCodeNeverWritten = static_cast<int32_t>(0x01010101U * kPoison);

  bool compare(const detail::Comparison& comparison, std::string_view what, Where where);
  bool compare_addresses(const void* actual, const void* expected, std::string_view what, Where where);
};

}  // namespace ocltst
