// Extensions, and features of OpenCL C, that the device is made to lack.
#pragma once

#include <set>
#include <span>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::override {

class HiddenExtensions {
 public:
  explicit HiddenExtensions(api::Settings& settings);

  bool empty() const { return typed_.empty(); }
  // Throws if no device has one of them.
  void check(std::span<const cl_device_id> devices) const;
  // Whether the call could show one of them. It is then answered.
  bool answer(api::Call& call) const;
  // The source, with their macros undefined if it may test them.
  std::string without_macros(const std::string& source) const;

 private:
  bool answer_list(api::Call& call, int64_t key) const;

  std::vector<std::string> typed_;
  std::set<std::string, std::less<>> names_;  // With the features that must agree with them.
  std::set<int64_t> zero_queries_;
};

}  // namespace ocltst::override
