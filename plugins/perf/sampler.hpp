// How every figure of this module is taken.
#pragma once

#include <functional>

#include <ocltst/sdk/test.hpp>

namespace perf {

inline ocltst::Traits traits(const char* rule) {
  return {.tags = {"perf"}, .timeout = 300, .alone = true, .rule = rule};
}

// By the host's clock, which needs no trust in the driver's.
double seconds_of(const std::function<void()>& work);

struct Timing {
  double median = 0;  // Seconds.
  double spread = 0;  // A standard deviation, estimated so that a few outliers do not count.
};

Timing timing_of(std::vector<double> seconds);

class Sampler {
 public:
  explicit Sampler(ocltst::Test* test) : test_(*test), seconds_(test, "seconds", 0.1, 0, 60) {}

  // Warms up, then calls `timed`, which gives seconds, until the time is used.
  Timing sample(const std::function<double()>& timed) const;
  // The time of one command on the test's queue, among enough others to hide the wait for the last.
  Timing sample_queued(const std::function<void()>& enqueue) const;

  // `amount` is the work of one command, in thousands of millions.
  void report_rate(std::string_view name, double amount, std::string_view unit, Timing timing) const;
  void report_time(std::string_view name, Timing timing) const;

 private:
  ocltst::Test& test_;
  ocltst::Param<double> seconds_;
};

}  // namespace perf
