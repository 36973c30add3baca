// A test's own setting, given as `--param KEY=VALUE`. A bad value makes the module refuse to load.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>

#include <ocltst/sdk/detail/instance.hpp>

namespace ocltst {
namespace detail {

// Each leaves `value` alone and returns false if the parameter was not given.
bool read_param(Instance* test, const char* key, std::string& value);
bool read_param(Instance* test, const char* key, bool& value);
template <class Number>
bool read_param(Instance* test, const char* key, Number& value, Number least, Number most);

}  // namespace detail

// A text file that a parameter names, of at most 16 MiB, with no byte order mark and only \n for the end of a
// line. Throws std::runtime_error with the cause.
std::string read_text_file(const std::string& path);

// T is a number, bool or std::string.
template <class T>
class Param {
  static constexpr bool kNumber = Scalar<T> && !std::is_same_v<T, bool>;

 public:
  Param(Instance* test, const char* key, T otherwise)
    requires(!kNumber)
      : value_(std::move(otherwise)), given_(detail::read_param(test, key, value_)) {}

  Param(Instance* test, const char* key, T otherwise, T least = std::numeric_limits<T>::lowest(),
        T most = std::numeric_limits<T>::max())
    requires kNumber
  {
    using Wide = std::conditional_t<std::is_floating_point_v<T>, double,
                                    std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>;
    Wide wide = otherwise;
    given_ = detail::read_param<Wide>(test, key, wide, least, most);
    value_ = static_cast<T>(wide);
  }

  const T& operator*() const { return value_; }
  const T* operator->() const { return &value_; }
  bool given() const { return given_; }

 private:
  T value_;
  bool given_;
};

}  // namespace ocltst
