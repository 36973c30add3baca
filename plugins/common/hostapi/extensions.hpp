// The functions of an extension, and which version of it a driver has.
#pragma once

#include <optional>
#include <string_view>

#include <ocltst/sdk/extension.hpp>

#include "error_trial.hpp"

namespace ocltst::hostapi {

// Nothing if the extension is absent, or the devices list no versions.
std::optional<cl_version> extension_version(Requirements& test, std::string_view extension);

// Whether the driver has a provisional function in an earlier form than today's, as the API table tells.
bool has_earlier_prototype(Requirements& test, std::string_view function);

template <class Signature>
class Function;

// Its address is asked for at the first call, so it can be a member of a test.
template <class Result, class... Parameters>
class Function<Result(Parameters...)> {
 public:
  Function(Requirements& test, const char* extension, const char* name)
      : test_(test), extension_(extension), name_(name) {}

  Result operator()(Parameters... arguments) { return watched(test_, name_, address())(arguments...); }
  // Fails the sub-test if the call fails.
  void checked(Parameters... arguments, Where where = Where::current()) {
    test_.check(address()(arguments...), name_, where);
  }

  auto address() {
    if (!address_) address_ = extension_function<Result(Parameters...)>(test_, extension_, name_);
    return address_;
  }
  const char* name() const { return name_; }

 private:
  Requirements& test_;
  const char* extension_;
  const char* name_;
  Result (*address_)(Parameters...) = nullptr;
};

}  // namespace ocltst::hostapi
