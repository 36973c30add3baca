// Multiply-adds a second, each counted as two operations.
#include "launches.hpp"
#include "sampler.hpp"

namespace perf {
namespace {

class Throughput : public ocltst::Test {
  TypeAxis<cl_float, cl_double, cl_uint> type{this, "type"};
  Axis<size_t> width{this, "width", {1, 4, 16}};
  Sampler sampler{this};

  void run() override {
    require_type(*type);
    type.visit([&]<class T>() { run_with<T>(); });
  }

  template <class T>
  void run_with() {
    constexpr bool kInteger = std::is_integral_v<T>;
    // The chains must fit in registers, and a round in the instruction cache.
    const size_t chains = std::min<size_t>(8, 256 / (sizeof(T) * *width));
    const size_t steps_a_round = std::min<size_t>(32, 512 / (chains * *width));
    const ocltst::ElementType element{type->kind, type->lane_size, *width};
    const cl::Kernel multiply_add =
        kernel("throughput.cl", "multiply_add",
               fmt::format("-DLANE={} -DT={} -DINTEGER={:d} -DCHAINS={} -DSTEPS={}", type.label(),
                           element.name(), kInteger, chains, steps_a_round));
    // A GPU gets several times the work-items that it can hold at once.
    const size_t lanes_a_unit = is_cpu(device()) ? 1024 : 16384;
    const size_t lanes = lanes_a_unit * device().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const size_t group = group_size(*this, multiply_add, lanes_a_unit / 64);
    // Floating-point chains count in whole numbers, so that their sums are exact however mad rounds.
    const T factor = kInteger ? 1664525 : 1;
    const T addend = 3;
    const auto drawn = random_values<cl_uint>(group * chains * *width, 0, 4095);
    const std::vector<T> starts(drawn.begin(), drawn.end());
    const auto starts_buffer = buffer_from(starts);
    const auto sums = poisoned_buffer<T>(lanes);
    LaunchCount launches(*this);
    const auto enqueue = [&] { launches.enqueue(multiply_add, lanes / *width, group, queue()); };
    const size_t steps = choose_steps([&](size_t tried) {
      const auto rounds = static_cast<cl_uint>(tried / steps_a_round);
      set_arguments(multiply_add, starts_buffer, sums, factor, addend, rounds, launches.buffer());
      enqueue();
      queue().finish();
    });

    const Timing timing = sampler.sample_queued(enqueue);

    expect_equal(read(sums), expected_sums(starts, chains, steps, factor, addend, lanes), "the chains' sums");
    launches.expect_all_ran();
    sampler.report_rate("throughput", 2.0 * lanes * chains * steps / 1e9, kInteger ? "GIOPS" : "GFLOPS",
                        timing);
  }

  // For each chain: enough to hide a launch, but fewer on a slow device. It is the last that `run_steps` got.
  static size_t choose_steps(const std::function<void(size_t)>& run_steps) {
    constexpr size_t kMost = 8192;
    constexpr double kSlow = 0.05;
    size_t steps = 32;
    run_steps(steps);  // The first launch may compile.
    while (seconds_of([&] { run_steps(steps); }) < kSlow && steps < kMost) steps *= 4;
    return steps;
  }

  template <class T>
  std::vector<T> expected_sums(const std::vector<T>& starts, size_t chains, size_t steps, T factor, T addend,
                               size_t lanes) const {
    // All the steps together are one multiply-add too.
    T whole_factor = 1;
    T whole_addend = 0;
    for (size_t i = 0; i < steps; ++i) {
      whole_factor *= factor;
      whole_addend = whole_addend * factor + addend;
    }
    std::vector<T> sums(lanes);
    for (size_t i = 0; i < starts.size(); ++i) {
      sums[i / (chains * *width) * *width + i % *width] += starts[i] * whole_factor + whole_addend;
    }
    const size_t group_lanes = starts.size() / chains;
    for (size_t i = group_lanes; i < lanes; ++i) sums[i] = sums[i - group_lanes];
    return sums;
  }
};
const ocltst::Register<Throughput> throughput(
    "Throughput", traits("OpenCL C, section 7.4: a kernel's multiply-adds give their results, within their "
                         "limits. No speed is required."));

}  // namespace
}  // namespace perf
