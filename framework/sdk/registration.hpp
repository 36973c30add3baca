// Makes a test part of its module. A module lists its tests in the order of their names.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <ocltst/sdk/detail/instance.hpp>

// OCLTST_TEST(FillBuffer);  OCLTST_TEST(HugeBuffer, .tags = {"slow"}, .timeout = 300, .alone = true);
// OCLTST_TEST(EventInfo, .rule = "OpenCL 3.0, 5.11: an event knows its queue.", .severity =
// Severity::kMinor);
#define OCLTST_TEST(Class, ...) \
  static const ::ocltst::Register<Class> ocltst_registered_##Class(#Class, ::ocltst::Traits{__VA_ARGS__})

namespace ocltst {

struct Traits {
  std::vector<const char*> tags{};
  double timeout = 0;  // Seconds for each sub-test; 0 leaves it to the runner.
  bool alone = false;  // No other sub-test runs on the device at the same time.
  bool needs_gl = false;
  // What a failure means. A sub-test can say each more exactly: see set_rule() and those after it.
  std::string rule{};  // What is required, and the section that says so.
  Severity severity = Severity::kDefault;
  std::string cause{};
  // Those under test, between spaces. A failure is marked if the driver does not list one. A test that needs
  // GL has cl_khr_gl_sharing anyway.
  std::string extension{};
};

namespace detail {

struct Registration {
  using Make = std::unique_ptr<Instance> (*)();

  Registration(std::string test_name, Traits test_traits, bool fixture_needs_gl, Make make_test);
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;

  std::string name;
  Traits traits;
  Make make;
  const Registration* previous;
};

}  // namespace detail

// For a test whose name is not its class's: `const Register<Sum<int>> sum_int("SumInt");` at namespace scope.
template <class T>
class Register : detail::Registration {
 public:
  explicit Register(std::string test_name, Traits test_traits = {})
      : Registration(std::move(test_name), std::move(test_traits), T::kNeedsGl,
                     [] { return std::unique_ptr<Instance>(std::make_unique<T>()); }) {}
};

}  // namespace ocltst
