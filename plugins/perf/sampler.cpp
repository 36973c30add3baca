#include "sampler.hpp"

#include <algorithm>
#include <bit>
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

void LaunchCount::enqueue(const cl::Kernel& kernel, size_t items, size_t group, const cl::CommandQueue& queue,
                          cl::Event* event) {
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group, nullptr, event);
  ++enqueued_;
}

void LaunchCount::expect_all_ran() {
  test_.expect_equal(test_.read(done_)[0], enqueued_, "launches that ran");
}

bool is_cpu(const cl::Device& device) { return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0; }

size_t group_size(const cl::Kernel& kernel, const cl::Device& device, size_t wanted) {
  return std::bit_floor(std::min({wanted, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device),
                                  device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)}));
}

std::string vector_name(const std::string& lane, size_t width) {
  return width == 1 ? lane : lane + std::to_string(width);
}

}  // namespace perf
