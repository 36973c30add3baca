// Multiply-adds a second, each counted as two operations.
#include "sampler.hpp"

namespace perf {
namespace {

class Throughput : public ocltst::Test {
  static constexpr size_t kChains = 8;
  static constexpr cl_uint kRounds = 256;
  static constexpr size_t kSteps = 32 * kRounds;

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
    const cl::Kernel chains = kernel("throughput.cl", "multiply_add",
                                     fmt::format("-DLANE={} -DT={} -DINTEGER={:d}", type.label(),
                                                 vector_name(type.label(), *width), kInteger));
    // A GPU gets several times the work-items that it can hold at once.
    const size_t lanes_a_unit = is_cpu(device()) ? 1024 : 16384;
    const size_t lanes = lanes_a_unit * device().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const size_t group = group_size(chains, device(), lanes_a_unit / 64);
    // Floating-point chains count in whole numbers, so that their sums are exact however mad rounds.
    const T factor = kInteger ? 1664525 : 1;
    const T addend = 3;
    const auto drawn = random_values<cl_uint>(group * kChains * *width, 0, 4095);
    const std::vector<T> starts(drawn.begin(), drawn.end());
    const auto starts_buffer = buffer_from(starts);
    const auto sums = poisoned_buffer<T>(lanes);
    LaunchCount launches(*this);
    set_arguments(chains, starts_buffer, sums, factor, addend, kRounds, launches.buffer());

    const Timing timing =
        sampler.sample_queued([&] { launches.enqueue(chains, lanes / *width, group, queue()); });

    expect_equal(read(sums), expected_sums(starts, factor, addend, lanes), "the chains' sums");
    launches.expect_all_ran();
    sampler.report_rate("throughput", 2.0 * lanes * kChains * kSteps / 1e9, kInteger ? "GIOPS" : "GFLOPS",
                        timing);
  }

  template <class T>
  std::vector<T> expected_sums(const std::vector<T>& starts, T factor, T addend, size_t lanes) const {
    // All the steps together are one multiply-add too.
    T whole_factor = 1;
    T whole_addend = 0;
    for (size_t i = 0; i < kSteps; ++i) {
      whole_factor *= factor;
      whole_addend = whole_addend * factor + addend;
    }
    std::vector<T> sums(lanes);
    for (size_t i = 0; i < starts.size(); ++i) {
      sums[i / (kChains * *width) * *width + i % *width] += starts[i] * whole_factor + whole_addend;
    }
    const size_t group_lanes = starts.size() / kChains;
    for (size_t i = group_lanes; i < lanes; ++i) sums[i] = sums[i - group_lanes];
    return sums;
  }
};
const ocltst::Register<Throughput> throughput("Throughput", traits());

}  // namespace
}  // namespace perf
