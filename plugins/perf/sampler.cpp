#include "sampler.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace perf {
namespace {

constexpr size_t kFewestSamples = 5;

double median_of(std::vector<double>& values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Timing timing_of(std::vector<double> seconds) {
  const double median = median_of(seconds);
  for (double& value : seconds) value = std::abs(value - median);
  constexpr double kDeviationsPerMedianDistance = 1.4826;  // For normal noise.
  return {median, kDeviationsPerMedianDistance * median_of(seconds)};
}

Timing Sampler::sample(const std::function<double()>& timed) const {
  const auto collect = [&](size_t fewest, double seconds) {
    std::vector<double> samples;
    while (samples.size() < fewest || seconds > 0) seconds -= seconds_of([&] { samples.push_back(timed()); });
    return samples;
  };
  collect(1, *seconds_ / 4);
  return timing_of(collect(kFewestSamples, *seconds_));
}

Timing Sampler::sample_queued(const std::function<void()>& enqueue) const {
  size_t commands = 1;
  const auto batch = [&] {
    return seconds_of([&] {
      for (size_t i = 0; i < commands; ++i) enqueue();
      test_.queue().finish();
    });
  };
  batch();  // The first may compile or allocate.
  constexpr double kLongEnough = 0.008;
  constexpr size_t kMostCommands = 4096;
  while (commands < kMostCommands && batch() < kLongEnough) commands *= 2;
  return sample([&] { return batch() / commands; });
}

void Sampler::report_rate(std::string_view name, double amount, std::string_view unit, Timing timing) const {
  const double rate = amount / timing.median;
  test_.measure(name, rate, unit, ocltst::Better::kHigher, rate * timing.spread / timing.median);
}

void Sampler::report_time(std::string_view name, Timing timing) const {
  test_.measure(name, timing.median * 1e6, "us", ocltst::Better::kLower, timing.spread * 1e6);
}

}  // namespace perf
